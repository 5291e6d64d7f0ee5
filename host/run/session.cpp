#include "host/run/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <span>
#include <stdexcept>

#include "engine/render/frame_buffers.hpp"
#include "engine/share/datagram.hpp"
#include "gen/regs.hpp"
#include "host/support/printable.hpp"
#include "sim/snapshot.hpp"

namespace host {
namespace {

constexpr std::uint64_t kSliceCycles = 20'000;
constexpr std::uint8_t kMostStepsWaiting = 32, kMostPartsWaiting = 8;
// In simulated seconds: for the game to say anything, and for it to finish anything.
constexpr std::uint64_t kLongestSilence = 3;
constexpr std::uint64_t kLongestWait = 120;

// Fills the whole buffer that a register points to.
void scramble_picture(sim::Snapshot& snapshot, std::uint32_t address, regs::Field line) {
  const std::size_t bytes = engine::picture_bytes(snapshot.ram.size());
  const auto entry =
      std::ranges::find(snapshot.devices, address, &sim::Snapshot::DeviceRegister::address);
  const std::uint32_t offset = (entry->value & line.mask) - regs::ram::kBase;
  if (offset > snapshot.ram.size() - bytes) {
    throw std::runtime_error("the firmware's frame buffer is not in RAM");
  }
  std::ranges::generate(std::span(snapshot.ram).subspan(offset, bytes), std::minstd_rand(offset));
}

}  // namespace

Session::Session(std::unique_ptr<sim::Machine> machine, const sim::Program& game,
                 const engine::Settings& settings, const std::optional<engine::Teleport>& camera,
                 engine::Occasion occasion)
    : machine_(std::move(machine)), occasion_(occasion), first_camera_(camera) {
  machine_->load(game);
  greet(settings);
}

Session::Session(std::unique_ptr<sim::Machine> machine, const SavedRun& saved,
                 engine::Settings settings, const std::optional<engine::Teleport>& camera,
                 engine::Occasion occasion)
    : machine_(std::move(machine)),
      occasion_(occasion),
      first_camera_(camera),
      sequence_(saved.conversation.sequence),
      scripted_(true) {  // as it may have been
  sim::restore_snapshot(*machine_, saved.machine);
  settings.seed = saved.conversation.seed;
  send(engine::Announce{occasion});
  send(settings);
  if (camera) send(*camera);
  send(engine::Draw{});
}

void Session::greet(const engine::Settings& settings) {
  if (occasion_ != engine::Occasion::kBoard) send(engine::Announce{occasion_});
  send(settings);
  if (first_camera_) send(*first_camera_);
}

void Session::start_over() {
  machine_->serial() = {};
  backlog_.clear();
  fault_.clear();
  greet(settings_);
  if (scripted_) send(engine::Step{});
  const engine::Draw draw = draw_;
  if (draw != engine::Draw{}) settle();  // frames that are counted are of settled terrain
  send(draw);
}

void Session::hand_over(std::unique_ptr<sim::Machine> next) {
  sim::restore_snapshot(*next, sim::take_snapshot(*machine_));
  next->sockets() = machine_->sockets();
  machine_ = std::move(next);
}

void Session::wind_down(const sim::BoardModel& board) {
  hand_over(sim::make_fast_machine(board));
  runner_ = [](sim::Machine& machine, std::uint64_t cycles) { machine.run(cycles); };
  interrupt_ = nullptr;
  machine_->set_buttons(0);
  machine_->halt();
  machine_->write_bus(regs::debugger::kState, 4, 0);
  machine_->resume();
  send(engine::Step{});
}

void Session::hand_over_without_pictures(std::unique_ptr<sim::Machine> next) {
  sim::Snapshot snapshot = sim::take_snapshot(*machine_);
  scramble_picture(snapshot, regs::display::kPicture, regs::display::kPictureLine);
  scramble_picture(snapshot, regs::raycaster::kTarget, regs::raycaster::kTargetLine);
  sim::restore_snapshot(*next, snapshot);
  next->sockets() = machine_->sockets();
  machine_ = std::move(next);
}

void Session::send(const engine::Message& message) {
  if (const auto* settings = std::get_if<engine::Settings>(&message)) settings_ = *settings;
  if (const auto* draw = std::get_if<engine::Draw>(&message)) draw_ = *draw;
  if (std::holds_alternative<engine::Step>(message)) scripted_ = true;
  if (std::holds_alternative<engine::Input>(message)) scripted_ = false;
  backlog_.empty() ? transmit(message) : backlog_.push_back(message);
}

void Session::offer(const ModelClip& model) {
  backlog_.insert(backlog_.end(), model.parts.begin(), model.parts.end());
  transmit_backlog();
}

void Session::transmit_backlog() {
  for (; !backlog_.empty() && unacknowledged() < kMostPartsWaiting; backlog_.pop_front()) {
    transmit(backlog_.front());
  }
}

void Session::transmit(const engine::Message& message) {
  // Never the number that the newest status has, which would pass for an answer.
  if (++sequence_ == status_.acknowledged) ++sequence_;
  const engine::link::Frame frame({sequence_, message});
  machine_->send(std::string(frame.bytes().begin(), frame.bytes().end()));
}

void Session::send_datagram(std::span<const std::uint8_t> datagram) {
  constexpr std::size_t kLongestBacklog = 16 << 10;  // a sixth of a second
  std::deque<std::uint8_t>& line = machine_->serial().to_machine;
  if (line.size() > kLongestBacklog) return;
  engine::link::write_frame(datagram, [&line](std::uint8_t byte) { line.push_back(byte); });
}

void Session::play(const ScriptStep& step) {
  engine::Settings settings = settings_;
  settings.resolution = step.resolution.value_or(settings.resolution);
  settings.overlay = step.overlay.value_or(settings.overlay);
  settings.look.minute = step.minute.value_or(settings.look.minute);
  settings.look.lamp = step.lamp.value_or(settings.look.lamp);
  if (settings != settings_) send(settings);
  if (step.drop) {
    const ModelClip model = read_model_clip(*step.drop);
    std::ranges::for_each(model.warnings, tell);
    offer(model);
  }
  if (step.mark) send(engine::Mark{*step.mark});
  if (!is_stopped()) {
    send(engine::Step{step.controls, step.ticks, static_cast<std::uint8_t>(step.buttons),
                      step.turn_right, step.turn_up});
  }
  machine_->set_buttons(step.buttons);
}

bool Session::is_behind() const {
  const bool has_many = !backlog_.empty() || (play_status_ && unacknowledged() > kMostStepsWaiting);
  return has_many && !is_stopped() && fault_.empty();
}

void Session::run(std::uint64_t cycles) {
  if (interrupt_ && interrupt_()) throw Interrupted{};
  runner_(*machine_, cycles);
  if (was_reset_ && was_reset_()) start_over();
  listen();
}

void Session::listen() {
  for (const char byte : machine_->receive()) {
    const auto [text, packet] = decoder_.take(static_cast<std::uint8_t>(byte));
    if (text) take_text(*text);
    const engine::Message* const message = packet != nullptr ? &packet->message : nullptr;
    if (const auto* status = std::get_if<engine::Status>(message)) {
      status_ = *status;
      ++statuses_;
    }
    if (const auto* status = std::get_if<engine::PlayStatus>(message)) play_status_ = *status;
    if (const auto* activity = std::get_if<engine::Activity>(message)) activity_ = *activity;
    if (const auto* times = std::get_if<engine::FrameTimes>(message))
      frame_times_.push_back(*times);
    if (const auto* count = std::get_if<engine::EditCount>(message)) many_edits_ = count->edits;
    if (const auto* cell = std::get_if<engine::CellReport>(message)) cells_.push_back(*cell);
    if (const auto* animal = std::get_if<engine::CreatureReport>(message))
      creatures_.push_back(*animal);
    if (const auto* company = std::get_if<engine::CompanyStatus>(message)) company_ = *company;
    if (const auto frame = decoder_.service_frame(); engine::share::is_datagram(frame)) {
      datagrams_.emplace_back(frame.begin(), frame.end());
    }
  }
  transmit_backlog();
}

void Session::take_text(char character) {
  if (character == '\r') return;
  console_ += character;
  if (character != '\n') {
    line_ += character;
    return;
  }
  if (line_.starts_with(engine::kFaultPrefix)) fault_ = line_.substr(engine::kFaultPrefix.size());
  line_.clear();
}

void Session::await(std::string_view what, const std::function<bool()>& done,
                    const std::function<void()>& heard) {
  const std::uint64_t start = machine_->cycles();
  std::uint64_t last_heard = start;
  while (status_.acknowledged != sequence_ || !done()) {
    if (!fault_.empty()) throw std::runtime_error("the firmware stopped: " + fault_);
    if (machine_->cycles() - last_heard > kLongestSilence * regs::kCpuHz) {
      throw std::runtime_error("the firmware does not answer on the serial line");
    }
    if (machine_->cycles() - start > kLongestWait * regs::kCpuHz) {
      throw std::runtime_error(
          fmt::format("the firmware did not {} in {} simulated seconds", what, kLongestWait));
    }
    const std::uint64_t statuses = statuses_;
    run(kSliceCycles);
    if (statuses_ == statuses) continue;
    last_heard = machine_->cycles();
    if (heard) heard();
  }
}

void Session::synchronize() {
  await("acknowledge a message", [] { return true; });
}

// The game answers a Draw with a status at once.
void Session::refresh_status(const std::function<void()>& heard) {
  send(engine::Draw{});
  await("answer", [] { return true; }, heard);
}

void Session::settle() {
  send(engine::Draw{0});
  await("load the terrain", [this] { return status_.settled; });
}

void Session::draw_frame() {
  send(engine::Draw{1});
  await("draw a frame", [this] { return !status_.drawing; });
}

}  // namespace host
