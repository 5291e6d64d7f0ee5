#include "host/play/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/render/daylight.hpp"
#include "host/config/look_text.hpp"
#include "host/play/panel.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"
#include "sim/rtl_options.hpp"

namespace host {
namespace {

using Wishes = Simulation::Wishes;

constexpr auto kLongestFrameWait = std::chrono::milliseconds(15);
constexpr sim::Frame::Pixel kBeam = 0xFFFFFF;  // marks the row being scanned
constexpr int kMinutesToSkip = 60;
constexpr double kNoticeSeconds = 4, kNewsSeconds = 10;
constexpr std::uint64_t kMostCyclesToRun = 1'000'000;

}  // namespace

Player::Player(Window& window, Simulation& simulation, const Stopwatch& stopwatch)
    : window_(window), simulation_(simulation), stopwatch_(stopwatch) {
  simulation_.wish([this](const Wishes& wishes) { wanted_model_ = wishes.model; });
  if (wanted_model_ != "fast") slow_model_ = wanted_model_;
  announce("Click to look around, W A S D to walk, M for the menu, F1 for help");
}

bool Player::step() {
  const Simulation::View next = simulation_.next_view(view_, kLongestFrameWait);
  measure(next);
  stale_ |= next.frame != view_.frame;
  view_ = next;
  show_news(simulation_.take_news());
  pass_on_drop();

  for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
  simulation_.wish([pad = gamepad_.take_input(stopwatch_.seconds())](Wishes& wishes) {
    wishes.turn_right += pad.turn_right;
    wishes.turn_up += pad.turn_up;
  });

  if (auto lines = messages(); lines != messages_) {
    messages_ = std::move(lines);
    stale_ = true;
  }
  if (std::exchange(stale_, false)) redraw();
  window_.set_title(title());
  return !quit_ && !view_.failed && !view_.is_closed;
}

void Player::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: quit_ = true; break;
    case SDL_DROPFILE: announce(drop_.handle(event.drop)); break;
    case SDL_WINDOWEVENT: stale_ = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: press(keyboard_.handle(event.key)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: press(keyboard_.handle(event.button)); break;
    case SDL_MOUSEMOTION:
      if (SDL_GetRelativeMouseMode() == SDL_TRUE) look(event.motion.xrel, event.motion.yrel);
      break;
    case SDL_MOUSEWHEEL:
      simulation_.wish([&](Wishes& wishes) { wishes.controls.turn_wheel(event.wheel.y); });
      break;
    default:
      if (const auto pressed = gamepad_.handle(event)) hold_controls(*pressed);
  }
}

void Player::press(const Key& key) {
  act(key.action);
  hold_controls(key.controls);
}

void Player::hold_controls(engine::Controls pressed) {
  const Key held = keyboard_.held();
  simulation_.wish([&](Wishes& wishes) {
    wishes.controls.hold(held.controls | gamepad_.held());
    wishes.controls.press(pressed);
    wishes.buttons.change(held.buttons);
  });
}

void Player::look(int right, int down) {
  simulation_.wish([&](Wishes& wishes) {
    wishes.turn_right += right * std::int64_t{engine::kTurnPerMouseCount};
    wishes.turn_up -= down * std::int64_t{engine::kTurnPerMouseCount};
  });
}

void Player::act(Action action) {
  using engine::Overlay;
  switch (action) {
    case Action::kNone: break;
    case Action::kHelp:
      help_ = !help_;
      stale_ = true;
      break;
    case Action::kRegisters:
      simulation_.wish([](Wishes& wishes) { wishes.toggle_registers = !wishes.toggle_registers; });
      break;
    case Action::kStatusLine:
      simulation_.wish([](Wishes& wishes) {
        Overlay& overlay = wishes.settings.overlay;
        overlay = overlay == Overlay::kNone ? Overlay::kHud : Overlay::kNone;
      });
      break;
    case Action::kResolution:
      simulation_.wish([this](Wishes& wishes) {
        wishes.settings.resolution = toggled(wishes.settings.resolution);
        announce(fmt::format("{} rays", format_rays(wishes.settings.resolution)));
      });
      break;
    case Action::kLater:
      simulation_.wish([this](Wishes& wishes) {
        std::uint16_t& minute = wishes.settings.look.minute;
        minute = (minute + kMinutesToSkip) % engine::kMinutesPerDay;
        announce(format_time(minute));
      });
      break;
    case Action::kLamp:
      if (!simulation_.board().has(regs::raycaster::kEffectsLamp))
        announce("This board has no lamp");
      simulation_.wish([](Wishes& wishes) {
        engine::Lamp& lamp = wishes.settings.look.lamp;
        lamp = lamp == engine::Lamp::kNone ? engine::Lamp::kCarried : engine::Lamp::kNone;
      });
      break;
    case Action::kSwitchModel:
      if (!sim::has_rtl_machine()) return announce(sim::kNoRtlMachine);
      wanted_model_ = wanted_model_ == "fast" ? slow_model_ : "fast";
      simulation_.wish([this](Wishes& wishes) { wishes.model = wanted_model_; });
      break;
    case Action::kPause: pause(!paused_, 0); break;
    case Action::kRunCycles: pause(true, cycles_to_run_); break;
    case Action::kChangeCycles:
      cycles_to_run_ = cycles_to_run_ < kMostCyclesToRun ? 10 * cycles_to_run_ : 1;
      pause(true, 0);
      break;
    case Action::kScreenshot: save_screenshot(); break;
    case Action::kFullScreen: window_.toggle_full_screen(); break;
    case Action::kReleaseMouse:
      SDL_SetRelativeMouseMode(SDL_FALSE);
      help_ = false;
      stale_ = true;
      break;
    case Action::kQuit: quit_ = true; break;
  }
}

void Player::pause(bool paused, std::uint64_t cycles_to_run) {
  paused_ = paused;
  simulation_.wish([&](Wishes& wishes) {
    wishes.paused = paused;
    wishes.cycles_to_run += cycles_to_run;
  });
}

// A failure is no reason to end the game.
void Player::save_screenshot() {
  try {
    announce("Saved " + save_numbered_screenshot(*view_.frame).string());
  } catch (const std::runtime_error& error) {
    announce(error.what());
  }
  tell(notice_);
}

void Player::pass_on_drop() {
  std::optional<ModelDrop::Outcome> outcome = drop_.take();
  if (!outcome) return;
  notice_until_ = 0;
  std::ranges::for_each(outcome->news, tell);
  show_news(outcome->news);
  if (!outcome->model) return;
  const auto model = std::make_shared<const ModelClip>(*std::move(outcome->model));
  simulation_.wish([&](Wishes& wishes) { wishes.dropped = model; });
}

void Player::show_news(std::vector<std::string> news) {
  if (news.empty()) return;
  news_ = std::move(news);
  news_until_ = stopwatch_.seconds() + kNewsSeconds;
}

void Player::announce(std::string text) {
  notice_ = std::move(text);
  notice_until_ = stopwatch_.seconds() + kNoticeSeconds;
}

void Player::measure(const Simulation::View& next) {
  const double now = stopwatch_.seconds();
  if (next.frame != view_.frame) ++shown_;
  const bool has_picture = meter_.first_picture() || next.status.last_frame.hits != 0;
  const std::uint16_t newly_drawn = next.status.frames - view_.status.frames;
  drawn_ += newly_drawn;
  if (has_picture && newly_drawn != 0) meter_.add({now, drawn_, next.frames_dropped, shown_});

  const bool switched = next.model != view_.model;
  if (switched || now - clock_mark_seconds_ >= 1) {
    const auto cycles = static_cast<double>(next.cycles - clock_mark_cycles_);
    clock_hz_ = switched ? 0 : cycles / (now - clock_mark_seconds_);
    clock_mark_seconds_ = now;
    clock_mark_cycles_ = next.cycles;
  }
}

std::string Player::title() const {
  const auto rate = meter_.recent();
  const bool rated = rate && view_.model == "fast";
  return fmt::format("voxbeam: {} model{}", view_.model,
                     rated ? fmt::format(", {:.0f} frames a second", *rate) : "");
}

std::vector<std::string> Player::messages() const {
  std::vector<std::string> lines;
  if (stopwatch_.seconds() < news_until_) lines = news_;
  if (stopwatch_.seconds() < notice_until_) lines.push_back(notice_);
  if (view_.crash) lines.push_back("The firmware has crashed: " + describe(*view_.crash));
  if (view_.held_by_gdb) {
    lines.emplace_back("Stopped, for GDB");
  } else if (paused_) {
    lines.push_back(fmt::format("Paused at cycle {}. F7 runs {}, F8 changes that, F6 goes on.",
                                view_.machine_cycles, cycles_to_run_));
  } else if (wanted_model_ != view_.model) {
    lines.push_back(fmt::format("Handing the game over to the {} model...", wanted_model_));
  } else if (view_.model != "fast") {
    const std::string speed = fmt::format(", {:.0f}k CPU clocks a second", clock_hz_ / 1e3);
    lines.push_back(
        fmt::format("RTL model, cycle by cycle{}. F5 goes back.", clock_hz_ > 0 ? speed : ""));
  }
  return lines;
}

void Player::redraw() {
  if (!help_ && messages_.empty()) {
    window_.show(*view_.frame);
    return;
  }
  sim::Frame frame = *view_.frame;
  if (view_.rows_scanned != 0)
    std::fill_n(&frame.at(0, view_.rows_scanned), sim::Frame::kWidth, kBeam);
  if (help_) draw_panel(frame, help_lines(), Place::kMiddle);
  draw_panel(frame, messages_, Place::kBottom);
  window_.show(frame);
}

}  // namespace host
