#include "game/reporter.hpp"

#include <utility>

#include "game/serial.hpp"

namespace game {

using engine::kTicksPerSecond;

Reporter::Reporter(const Context& context, Ticker& ticker, Frames& frames)
    : context_(context), ticker_(ticker), frames_(frames) {
  status_.lanes = static_cast<std::uint8_t>(mmio::read32(regs::system::kLanes));
}

void Reporter::tick(unsigned ticks) {
  constexpr unsigned kMostSilentTicks = kTicksPerSecond / 4;
  if (++silent_ticks_ >= kMostSilentTicks) due_ = true;
  if (ticks % kTicksPerSecond != 0) return;

  // Single frames have no rate.
  const unsigned drawn = context_.presenter.frames_drawn();
  const unsigned in_second = drawn - std::exchange(frames_a_second_ago_, drawn);
  if (frames_.is_endless()) {
    status_.frames_per_second = in_second;
    due_ = true;
  }
  status_line_.print();
}

void Reporter::watch_for_news(bool between_frames) {
  const auto update = [this](auto& reported, auto now) {
    if (std::exchange(reported, now) != now) due_ = true;
  };
  const engine::World& world = context_.world;
  update(status_.settled, world.settled() && (between_frames || status_.settled));
  update(status_.drawing, frames_.is_drawing());
  update(status_.saving, world.saver().state());
  update(status_.edits_saved, static_cast<std::uint16_t>(world.saver().edits_saved()));
  // A caption that had to wait is tried again, so that a still picture has it.
  if (aim_caption_.is_stale() && aim_caption() != nullptr && !aim_caption_.is_stale()) due_ = true;
}

const Line* Reporter::aim_caption() {
  const engine::World& world = context_.world;
  if (!world.catalogue().preferences.names_aim || !ticker_.shows_player()) return nullptr;
  const int reach = context_.play.owner().walker.physique.reach();
  return &aim_caption_.of(block_aimed_at(ticker_.camera(), reach, world.loader().window()));
}

void Reporter::report_if_due(bool scripted) {
  if (!std::exchange(due_, false)) return;
  silent_ticks_ = 0;
  auto& [world, play, scenery, settings, presenter, shelf, company] = context_;
  const engine::Loader& loader = world.loader();
  status_.camera = ticker_.camera();
  status_.view = static_cast<std::uint16_t>(loader.view());
  status_.chunks = static_cast<std::uint16_t>(loader.window().chunks_present());
  status_.chunks_generated = loader.chunks_generated();
  status_.whole_reach = static_cast<std::uint8_t>(frames_.take_whole_reach());
  status_.edits = static_cast<std::uint16_t>(world.edits());
  status_.late_frames = static_cast<std::uint16_t>(presenter.late_frames());
  status_.last_frame = presenter.last_cost();
  status_.frames = static_cast<std::uint16_t>(presenter.frames_drawn());
  using enum engine::Resolution;
  const engine::Resolution resolution = settings.now().resolution;
  const bool native = resolution == kAuto ? presenter.native() : resolution == kNative;
  status_line_.show(status_, native, context_, aim_caption());
  if (company.is_of_interest_to_host()) serial::send(company.status());
  if (world.edits() != status_.edits) serial::send(engine::EditCount{world.edits()});
  if (scripted) send_play_status();
  if (play.systems().churn.is_started()) send_activity();
  if (scenery.boxes().has_escort()) serial::send(frames_.take_times());
  serial::send(status_);
}

void Reporter::send_play_status() {
  engine::Play& play = context_.play;
  const auto [own, span] = ticker_.last_cost();
  serial::send(
      engine::PlayStatus{.ticks = play.ticks(),
                         .hash = play.hash(),
                         .dimension = static_cast<std::uint16_t>(context_.world.dimension()),
                         .bodies = static_cast<std::uint8_t>(play.systems().falling.count_moving()),
                         .native = context_.presenter.native(),
                         .tick_cycles = own,
                         .waiting_cycles = span - own});
}

void Reporter::send_activity() {
  const auto [own, span] = ticker_.take_worst_cost();
  serial::send(engine::Activity{.ticks = context_.play.ticks(),
                                .changes = context_.world.own_changes(),
                                .saves = context_.world.store().saves(),
                                .tick_cycles = own,
                                .tick_span = span,
                                .window_cycles = frames_.take_window_cycles()});
}

}  // namespace game
