#include "host/play/remote.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>
#include <vector>

#include "host/board/inspection.hpp"
#include "host/config/look_text.hpp"
#include "host/play/panel.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/printable.hpp"

namespace host {
namespace {

// Two of the game's ticks, so that the shortest tap lasts for one.
constexpr double kChangeSeconds = 2.0 / engine::kTicksPerSecond;
constexpr double kTurnSeconds = 0.008;
// Held controls are sent again this often, which mends a lost message.
constexpr double kRefreshSeconds = 0.1;
constexpr double kResendSeconds = 0.6;
constexpr double kLongestFinish = 3;
constexpr std::size_t kConsoleLines = 24;
constexpr std::size_t kConsoleColumns = 96;
constexpr const char* kHelp =
    "Click, then the mouse and W A S D. M menu, F1 help, F4 resolution, F10 quit, F12 picture";

}  // namespace

Remote::Remote(Window& window, board::Link& link, const ViewOptions& view, std::uint32_t seed,
               board::LentWorld* world, share::Relay* relay)
    : window_(window), link_(link), world_(world), relay_(relay), settings_(view.for_play(seed)) {
  greet();
  if (relay_ != nullptr && relay_->role() == share::Relay::Role::kGuest) {
    guests_camera_ = view.camera;
  } else if (view.camera) {
    undelivered_.emplace_back(*view.camera);
  }
  if (relay_ != nullptr)
    link_.on_datagram = [this](board::Bytes datagram) { relay_->send(datagram); };
  link_.on_line = [this](const std::string& line) { hear(line); };
  if (world_ == nullptr) return;
  link_.on_request = [this](const engine::service::Header& request, board::Bytes data) {
    since_request_ = {};
    return world_->serve(request, data);
  };
}

Remote::~Remote() {
  link_.on_line = nullptr;
  link_.on_request = nullptr;
  link_.on_datagram = nullptr;
}

// The loan goes first, since the settings are weighed against that world's preferences.
void Remote::greet() {
  std::erase_if(undelivered_, [](const engine::Message& message) {
    return std::holds_alternative<engine::LendWorld>(message);
  });
  if (relay_ != nullptr) undelivered_.emplace_front(engine::TakePart{relay_->role()});
  undelivered_.emplace_front(settings_);
  if (world_ != nullptr) undelivered_.emplace_front(world_->begin_loan());
  awaited_.reset();
}

void Remote::listen(double seconds) {
  link_.listen(relay_ != nullptr ? std::min(seconds, kTurnSeconds / 2) : seconds);
  if (relay_ == nullptr) return;
  for (const share::Datagram& datagram : relay_->receive()) link_.send_frame(datagram);
  for (const std::string& line : relay_->take_news()) show(line);
}

bool Remote::step() {
  listen(kTurnSeconds / 2);
  if (relay_ != nullptr && undelivered_.empty()) follow_party();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
  pass_on_drop();
  if (undelivered_.empty()) {
    send_input();
  } else {
    deliver();
  }
  if (std::exchange(stale_, false)) redraw();
  const char* const state = !link_.connected() ? ", unplugged"
                            : !link_.status()  ? ", waiting for the game"
                                               : "";
  window_.set_title(fmt::format("voxbeam: {}{}", printable(link_.name()), state));
  return !quit_;
}

void Remote::follow_party() {
  const engine::CompanyStatus& company = link_.company();
  if (const std::optional<std::string> farewell = share::farewell(company, *relay_)) {
    hear(*farewell);
    quit_ = true;
  }
  if (guests_camera_ && company.state == engine::CompanyStatus::State::kJoined) {
    undelivered_.emplace_back(*std::exchange(guests_camera_, std::nullopt));
  }
}

void Remote::deliver_last(const engine::Message& message, double longest) {
  awaited_.reset();
  undelivered_ = {message};
  for (const Stopwatch waiting;
       link_.status() && !undelivered_.empty() && waiting.seconds() < longest;) {
    deliver();
    listen(kRefreshSeconds);
  }
}

void Remote::finish() {
  deliver_last(engine::Input{}, kLongestFinish);
  if (relay_ != nullptr) leave_party();
  if (world_ != nullptr && link_.status()) take_world_back();
  if (relay_ != nullptr) share::require_saved(link_.company(), *relay_);
}

void Remote::leave_party() {
  const engine::CompanyStatus& company = link_.company();
  deliver_last(settings_, kLongestFinish);  // for a fresh report
  for (const Stopwatch waiting;
       share::awaits_saving(company) && waiting.seconds() < link_.timeout();) {
    listen(kRefreshSeconds);
  }
  deliver_last(engine::TakePart{}, link_.timeout());
}

// The board saves first, for as long as that takes.
void Remote::take_world_back() {
  awaited_.reset();
  undelivered_ = {engine::LendWorld{}};
  for (since_request_ = {}; !undelivered_.empty() && since_request_.seconds() < link_.timeout();) {
    deliver();
    link_.listen(kRefreshSeconds);
  }
  const std::optional<engine::Status>& status = link_.status();
  const std::uint16_t unsaved = status ? status->edits - status->edits_saved : 0;
  if (undelivered_.empty() || !world_->is_borrowed() || unsaved == 0) return;
  throw std::runtime_error(fmt::format(
      "{}: the last {} edits are not saved: the board does not answer", world_->name(), unsaved));
}

void Remote::hear(const std::string& line) {
  if (engine::kGreeting.starts_with(line + '\r')) greet();
  std::fputs((printable(line) + '\n').c_str(), stderr);
  show(line);
}

void Remote::show(const std::string& line) {
  console_.push_back(line);
  if (console_.size() > kConsoleLines) console_.pop_front();
  stale_ = true;
}

void Remote::handle(const SDL_Event& event) {
  const bool held = SDL_GetRelativeMouseMode() == SDL_TRUE;
  switch (event.type) {
    case SDL_QUIT: quit_ = true; break;
    case SDL_DROPFILE: hear(drop_.handle(event.drop)); break;
    case SDL_WINDOWEVENT: stale_ = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: press(keyboard_.handle(event.key)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: press(keyboard_.handle(event.button)); break;
    case SDL_MOUSEMOTION:
      if (!held) break;
      input_.turn_right +=
          static_cast<engine::Angle>(event.motion.xrel * std::int64_t{engine::kTurnPerMouseCount});
      input_.turn_up -=
          static_cast<engine::Angle>(event.motion.yrel * std::int64_t{engine::kTurnPerMouseCount});
      break;
    case SDL_MOUSEWHEEL: controls_.turn_wheel(event.wheel.y); break;
    default: controls_.press(gamepad_.handle(event).value_or(0));
  }
}

void Remote::press(const Key& key) {
  controls_.press(key.controls);
  act(key.action);
}

void Remote::act(Action action) {
  using engine::Overlay;
  const engine::Settings before = settings_;
  const auto toggle = [this](Overlay one, Overlay other) {
    settings_.overlay = settings_.overlay == one ? other : one;
  };
  switch (action) {
    case Action::kHelp:
      help_ = !help_;
      stale_ = true;
      break;
    case Action::kRegisters: toggle(Overlay::kCpu, Overlay::kHud); break;
    case Action::kStatusLine: toggle(Overlay::kNone, Overlay::kHud); break;
    case Action::kResolution: settings_.resolution = toggled(settings_.resolution); break;
    case Action::kScreenshot: show_screenshot(); break;
    case Action::kFullScreen: window_.toggle_full_screen(); break;
    case Action::kReleaseMouse: SDL_SetRelativeMouseMode(SDL_FALSE); break;
    case Action::kQuit: quit_ = true; break;
    default: break;  // the rest are the simulator's
  }
  if (settings_ != before) undelivered_.emplace_back(settings_);
}

// A failure is no reason to end the game.
void Remote::show_screenshot() {
  try {
    backdrop_ = board::take_screenshot(link_, false);
    console_.clear();
    hear("Saved " + save_numbered_screenshot(backdrop_).string());
  } catch (const std::runtime_error& error) {
    hear(error.what());
  }
}

void Remote::pass_on_drop() {
  const std::optional<ModelDrop::Outcome> outcome = drop_.take();
  if (!outcome) return;
  for (const std::string& line : outcome->news) hear(line);
  if (const auto& model = outcome->model) {
    undelivered_.insert(undelivered_.end(), model->parts.begin(), model->parts.end());
  }
}

void Remote::deliver() {
  const std::optional<engine::Status>& status = link_.status();
  if (!status) return;
  if (awaited_ == status->acknowledged) {
    const auto* const lend = std::get_if<engine::LendWorld>(&undelivered_.front());
    if (lend != nullptr && lend->loan != 0 && !world_->is_borrowed()) {
      throw std::runtime_error(
          fmt::format("{}: the board would not open {}", link_.name(), world_->name()));
    }
    undelivered_.pop_front();
    awaited_.reset();
  } else if (!awaited_ || clock_.seconds() - sent_at_ > kResendSeconds) {
    awaited_ = link_.send(undelivered_.front());
    sent_at_ = clock_.seconds();
  }
}

void Remote::send_input() {
  const engine::Input pad = gamepad_.take_input(clock_.seconds());
  input_.turn_right += pad.turn_right;
  input_.turn_up += pad.turn_up;
  controls_.hold(pad.controls | keyboard_.held().controls);
  const engine::Controls before = input_.controls;
  if (clock_.seconds() - changed_at_ >= kChangeSeconds) input_.controls = controls_.take();
  const bool changes = input_.controls != before;
  const bool turns = input_.turn_right != 0 || input_.turn_up != 0;
  if (!changes && clock_.seconds() - sent_at_ < (turns ? kTurnSeconds : kRefreshSeconds)) return;

  sent_at_ = clock_.seconds();
  if (changes) changed_at_ = sent_at_;
  link_.send(input_);
  input_ = {.controls = input_.controls};
}

void Remote::redraw() {
  std::vector<std::string> lines(console_.begin(), console_.end());
  lines.emplace_back(kConsoleColumns, '-');
  lines.emplace_back(kHelp);
  sim::Frame frame = backdrop_;
  draw_panel(frame, help_ ? help_lines() : lines, Place::kBottom);
  window_.show(frame);
}

}  // namespace host
