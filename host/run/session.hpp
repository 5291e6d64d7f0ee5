// The game running on a machine, driven as a real board is: through its serial line.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/protocol/link.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/script.hpp"
#include "host/run/model_clip.hpp"
#include "host/run/snapshot_file.hpp"
#include "sim/machine.hpp"

namespace host {

// What a session throws when its `interrupt_when` comes true.
struct Interrupted : std::exception {};

// Whatever waits throws if the game traps or does not answer.
class Session {
 public:
  // Loads the game and queues its first messages, without running the machine. With no `camera`
  // the game chooses a starting view.
  Session(std::unique_ptr<sim::Machine> machine, const sim::Program& game,
          const engine::Settings& settings, const std::optional<engine::Teleport>& camera,
          engine::Occasion occasion = engine::Occasion::kBoard);
  // The same, but the game goes on from a snapshot, in the world that it had.
  Session(std::unique_ptr<sim::Machine> machine, const SavedRun& saved, engine::Settings settings,
          const std::optional<engine::Teleport>& camera, engine::Occasion occasion);

  // From now on `runner` is called in place of Machine::run().
  using Runner = std::function<void(sim::Machine&, std::uint64_t cycles)>;
  void run_with(Runner runner) { runner_ = std::move(runner); }
  // It is asked before each run.
  void interrupt_when(std::function<bool()> asked) { interrupt_ = std::move(asked); }
  // It is asked after each run whether the game has been reset, and must be told everything again.
  void start_over_when(std::function<bool()> asked) { was_reset_ = std::move(asked); }
  Conversation conversation() const { return {settings_.seed, sequence_}; }

  sim::Machine& machine() { return *machine_; }
  // Moves the running game to another machine.
  void hand_over(std::unique_ptr<sim::Machine> next);
  // For the last work of a run, which nothing is to hold up: moves it to a fast machine with no
  // instruments and no interruptions, and closes the debugger. The game takes the steps that it was
  // sent, and then no more ticks.
  void wind_down(const sim::BoardModel& board);

  // Queues a message, such as engine::Settings, Teleport or Input.
  void send(const engine::Message& message);
  // Queues a model for the clipboard. It goes only as fast as the game takes it, and later messages
  // wait behind it.
  void offer(const ModelClip& model);
  // Queues the messages of a step, and sets its buttons. The game takes its ticks all at once, and
  // no others until it is sent live input.
  void play(const ScriptStep& step);
  bool is_scripted() const { return scripted_; }
  // Whether so many steps are waiting that the game might have no room for more.
  bool is_behind() const;
  // One of shared play's. It is dropped if the line is far behind.
  void send_datagram(std::span<const std::uint8_t> datagram);
  // Runs the machine for about that many CPU clocks, then listens.
  void run(std::uint64_t cycles);
  // Takes in what the game has sent. For a caller that runs the machine itself.
  void listen();

  // The settings sent last.
  const engine::Settings& settings() const { return settings_; }
  // The newest status: all zero until the game has sent one.
  const engine::Status& status() const { return status_; }
  std::uint64_t statuses() const { return statuses_; }
  // What came with it, once engine::Churn has started.
  const engine::Activity& activity() const { return activity_; }
  // What has come since the last call, once there is an escort.
  std::vector<engine::FrameTimes> take_frame_times() { return std::exchange(frame_times_, {}); }
  // The play's status, from the last time that the game was taking steps.
  const std::optional<engine::PlayStatus>& play_status() const { return play_status_; }
  // How many changes the game has made, by that status.
  std::uint32_t edits() const { return std::max<std::uint32_t>(status_.edits, many_edits_); }
  // Its answers to engine::AskCell since the last call.
  std::vector<engine::CellReport> take_cells() { return std::exchange(cells_, {}); }
  // The same for engine::AskCreatures.
  std::vector<engine::CreatureReport> take_creatures() { return std::exchange(creatures_, {}); }
  // Its datagrams since the last call, and its newest word on shared play.
  std::vector<std::vector<std::uint8_t>> take_datagrams() { return std::exchange(datagrams_, {}); }
  const engine::CompanyStatus& company() const { return company_; }
  // The game's plain text since the last call.
  std::string take_console() { return std::exchange(console_, {}); }

  // Whether the game has carried out every message sent.
  bool is_synchronized() const { return status_.acknowledged == sequence_ && backlog_.empty(); }
  // Waits until the game has carried out every message sent and is `done`. `what` ends the sentence
  // "the firmware did not". `heard`, if given, is called for each status.
  void await(std::string_view what, const std::function<bool()>& done,
             const std::function<void()>& heard = {});
  // Waits until the game has carried out every message sent.
  void synchronize();
  // The same, with frames drawn for ever from now on, and until a status newer than this call.
  void refresh_status(const std::function<void()>& heard = {});
  // Stops drawing, and waits until streaming has settled. Send engine::Draw{} to go on drawing.
  void settle();
  // After settle(): has one frame drawn, so that status().last_frame is its cost.
  void draw_frame();
  // After draw_frame(): waits until the display has shown that frame from top to bottom.
  sim::Frame capture() { return machine_->next_frame(); }
  // After draw_frame(): hands over with both frame buffers scrambled, so that whatever the display
  // shows afterwards is the work of `next`.
  void hand_over_without_pictures(std::unique_ptr<sim::Machine> next);

 private:
  void greet(const engine::Settings& settings);
  void start_over();
  void transmit(const engine::Message& message);
  void transmit_backlog();
  std::uint8_t unacknowledged() const { return sequence_ - status_.acknowledged; }
  void take_text(char character);
  bool is_stopped() const { return machine_->stopped_on_screen() || machine_->crash(); }

  std::unique_ptr<sim::Machine> machine_;
  Runner runner_ = [](sim::Machine& machine, std::uint64_t cycles) { machine.run(cycles); };
  std::function<bool()> interrupt_;
  std::function<bool()> was_reset_;
  engine::Occasion occasion_;
  std::optional<engine::Teleport> first_camera_;
  engine::Draw draw_;  // the last that was sent
  engine::link::Decoder decoder_;
  std::deque<engine::Message> backlog_;
  engine::Settings settings_;
  engine::Status status_;
  std::optional<engine::PlayStatus> play_status_;
  engine::Activity activity_;
  std::uint32_t many_edits_ = 0;  // once there are too many for a status
  std::uint64_t statuses_ = 0;    // how many have arrived
  std::vector<engine::CellReport> cells_;
  std::vector<engine::CreatureReport> creatures_;
  std::vector<std::vector<std::uint8_t>> datagrams_;
  engine::CompanyStatus company_;
  std::vector<engine::FrameTimes> frame_times_;
  std::string console_;
  std::string line_;   // the part of the console's last line that has arrived
  std::string fault_;  // why the game has stopped, if it has
  std::uint8_t sequence_ = 0;
  bool scripted_ = false;
};

}  // namespace host
