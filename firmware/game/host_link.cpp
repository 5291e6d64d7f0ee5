#include "game/host_link.hpp"

#include <type_traits>
#include <utility>
#include "engine/render/escort.hpp"

#include "game/devices/speaker.hpp"
#include "game/serial.hpp"

namespace game {
namespace {

template <typename Message, typename... Types>
constexpr bool kIsAnyOf = (std::is_same_v<Message, Types> || ...);

// These come back if the line echoes.
template <typename Message>
constexpr bool kIsGamesOwn =
    kIsAnyOf<Message, engine::Status, engine::PlayStatus, engine::EditCount, engine::CellReport,
             engine::Activity, engine::FrameTimes, engine::CreatureReport, engine::CompanyStatus>;

}  // namespace

void HostLink::poll() {
  const auto finishes = [this]<typename Message>(Message& message) {
    if constexpr (!kIsGamesOwn<Message>) {
      if (!kIsAnyOf<Message, engine::Input, engine::Draw>) context_.scenery.boxes().forget();
      if (!handle(message)) return false;
      reporter_.acknowledge(unfinished_->sequence);
      if (!kIsAnyOf<Message, engine::Input>) reporter_.ask_for_report();
      if (!kIsAnyOf<Message, engine::Input, engine::Step>) reporter_.doubt_settled();
    }
    return true;
  };
  if (ticker_.is_unfinished()) return;
  while (unfinished_ || (serial::has_input() && (unfinished_ = serial::receive()))) {
    if (!std::visit(finishes, unfinished_->message)) return;
    unfinished_.reset();
  }
}

bool HostLink::handle(const engine::Announce& announce) {
  context_.settings.hear(announce);
  return true;
}

bool HostLink::handle(const engine::Settings& settings) {
  if (context_.world.choose_seed(settings.seed)) {
    play_.restart();
    ticker_.restart_tour();
  }
  context_.settings.hear(settings);
  ticker_.show_overlay();
  return true;
}

bool HostLink::handle(const engine::Teleport& teleport) {
  ticker_.end_tour();
  play_.teleport(teleport);
  return true;
}

bool HostLink::handle(const engine::Input& input) {
  if (std::exchange(scripted_, false)) reporter_.report_if_due(true);  // the script's last tick
  if (input.controls != controls_) {
    if (controls_unseen_) return false;
    controls_ = input.controls;
    controls_unseen_ = true;
  }
  ticker_.turn(input.turn_right, input.turn_up);
  return true;
}

// It takes one tick at each turn of the main loop.
bool HostLink::handle(engine::Step& step) {
  if (std::exchange(in_last_tick_, false)) return true;
  const bool is_empty = step == engine::Step{};
  ticker_.end_tour();
  scripted_ = true;
  controls_ = 0;
  controls_unseen_ = false;
  ticker_.turn(std::exchange(step.turn_right, 0), std::exchange(step.turn_up, 0));
  if (is_empty) ticker_.tie_loose_ends();
  in_last_tick_ = is_empty;
  if (step.ticks == 0) return !is_empty;
  if (speaker::is_behind()) return false;
  if (context_.play.tools().is_busy() && !frames_.has_time_for_a_tick()) return false;
  play_.play().owner().walker.release();
  ticker_.begin(step.controls, step.buttons, frames_.is_endless());
  if (--step.ticks > 0) return false;
  in_last_tick_ = ticker_.is_unfinished();
  return !in_last_tick_;
}

bool HostLink::handle(const engine::Draw& draw) {
  frames_.draw(draw);
  reporter_.forget_frame_rate();
  return true;
}

bool HostLink::handle(const engine::Edit& edit) {
  return context_.world.set(edit.at, {edit.block}) != engine::EditResult::kNotYet;
}

bool HostLink::handle(const engine::Save&) {
  if (!awaiting_save_) play_.save();
  awaiting_save_ = context_.world.saver().busy();
  return !awaiting_save_;
}

bool HostLink::handle(const engine::AskCell& question) {
  engine::World& world = context_.world;
  const std::optional<engine::Contents> contents =
      world.can_hold(question.at, {}) ? world.get(question.at) : engine::Contents{};
  if (!contents) return false;
  auto report = engine::CellReport::of(question.at, *contents, world.catalogue().types);
  report.light = world.light_in(question.at, *contents);
  serial::send(report);
  return true;
}

bool HostLink::handle(const engine::StartChurn& start) {
  if (context_.settings.are_saves_kept()) return true;
  engine::Play& play = play_.play();
  play.systems().churn.start(start.changes_per_tick, play.camera().block());
  return true;
}

bool HostLink::handle(const engine::StartEscort& start) {
  context_.scenery.boxes().start_escort(start.boxes);
  engine::Play& play = context_.play;
  for (int animal = 0; animal < start.animals; ++animal) {
    play.systems().creatures.release(animal % static_cast<int>(engine::Biome::kNone),
                                     engine::cell_of_escort(play.camera(), animal), 0);
  }
  return true;
}

bool HostLink::handle(const engine::Tile& tile) {
  if (!tile.native || Presenter::can_be_native()) context_.scenery.set_tile(tile);
  return true;
}

bool HostLink::handle(const engine::SoundEveryTick&) {
  speaker::sound_every_tick();
  return true;
}

bool HostLink::handle(const engine::LendWorld& lend) {
  Shelf& shelf = context_.shelf;
  if (lend.loan == shelf.loan()) return true;
  if (!ticker_.finish_job() || !handle(engine::Save{})) return false;
  if (!context_.world.saver().has_saved_every_change() && shelf.loan() == 0) {
    serial::print("The board's world has edits that cannot be saved, so it stays open\r\n");
    return true;
  }
  ticker_.leave_world();
  lend.loan != 0 ? void(shelf.open_loan(context_.world, lend.loan))
                 : shelf.open_flash(context_.world);
  arrive_in_world(context_);
  return true;
}

bool HostLink::handle(const engine::AskCreatures&) {
  using Mood = engine::Creature::Mood;
  for (const engine::Creature& creature : context_.play.systems().creatures.all()) {
    if (creature.dimension != context_.world.dimension()) continue;
    const engine::Character& look = creature.look;
    serial::send(engine::CreatureReport{
        look.number, context_.world.catalogue().breed(look.breed).name, look.feet, look.yaw,
        creature.stance.is_afloat, creature.mood == Mood::kFleeing,
        creature.mood == Mood::kFollowing, creature.is_tame});
  }
  return true;
}

bool HostLink::handle(const engine::TakePart& part) {
  Company& company = context_.company;
  if (company.role() == Company::Role::kOwner && !handle(engine::Save{})) return false;
  company.take_part(part.role, serial::Route::kHost);
  return true;
}

bool HostLink::handle(const engine::Mark& mark) {
  context_.play.tools().mark(mark.at);
  return true;
}

bool HostLink::handle(const engine::ModelPart& part) {
  ticker_.end_tour();
  if (!ticker_.finish_job()) return false;
  context_.play.tools().receive(part.total, part.offset, part.bytes);
  return true;
}

}  // namespace game
