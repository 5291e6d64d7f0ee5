// The game on a thread of its own, paced to real time, so that the window never waits for a model.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "engine/input/control_queue.hpp"
#include "host/play/button_queue.hpp"
#include "host/play/pace.hpp"
#include "host/play/party.hpp"
#include "host/play/world_keeper.hpp"
#include "host/run/instruments.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "host/run/view_options.hpp"
#include "sim/elf.hpp"

namespace host {

class Simulation {
 public:
  // What the player wants.
  struct Wishes {
    std::string model;
    engine::Settings settings;
    engine::ControlQueue controls;
    ButtonQueue buttons;
    bool paused = false;

    // These gather until the game has had them.
    std::int64_t turn_right = 0;  // as engine::Angle
    std::int64_t turn_up = 0;
    std::shared_ptr<const ModelClip> dropped;
    bool toggle_registers = false;
    std::uint64_t cycles_to_run = 0;  // though paused
  };

  // What there is to see.
  struct View {
    std::shared_ptr<const sim::Frame> frame = std::make_shared<sim::Frame>();
    std::string model = "fast";  // the one that is running
    engine::Status status;
    std::optional<engine::PlayStatus> play;
    std::optional<sim::iss::Crash> crash;
    std::uint64_t cycles = 0;          // CPU clocks on all of the machines together
    std::uint64_t machine_cycles = 0;  // on this one
    std::uint64_t frames_dropped = 0;  // which `status` counts as drawn
    unsigned rows_scanned = 0;         // of the frame under way; the rest is from the one before
    bool held_by_gdb = false;
    unsigned most_others = 0;  // players in a shared world
    bool is_closed = false;    // by its owner
    bool failed = false;       // stop() will say why
  };

  // The game always starts on the fast model. For the RTL it loads its terrain there first.
  // `relay` is null unless the world is shared.
  Simulation(const ViewOptions& options, const sim::Program& game, WorldKeeper& keeper,
             Instruments& instruments, ScriptedInput& input, share::Relay* relay);

  // Stops the thread, and lets the instruments have the machine. Throws what the simulation threw.
  void stop();
  // Then: lets the game catch up with its input, and saves the world. Throws if that leaves edits
  // unsaved. Either way the view has the game's last report.
  void finish();
  const View& last_view() const { return view_; }

  const sim::BoardModel& board() const { return instruments_.board(); }

  // Calls `change` on the wishes, under the lock.
  void wish(const auto& change) {
    const std::lock_guard lock(mutex_);
    change(wishes_);
  }

  // As WorldKeeper's.
  std::vector<std::string> take_news();

  // Waits until the frame is no longer `seen`, or for `longest`.
  View next_view(const View& seen, std::chrono::milliseconds longest);

 private:
  void start(bool on_rtl, const std::stop_token& stop);
  void join(const std::stop_token& stop);
  void load_terrain();
  void leave_party();
  std::string save_game();
  void run(const std::stop_token& stop);
  void apply_wishes();
  void choose_resolution(Wishes& wishes);
  void send_input(Wishes& wishes);
  void send_scripted_input(Wishes& wishes);
  void switch_model(const std::string& model);
  void toggle_registers();
  std::uint64_t next_slice(const ScriptedInput& input);
  bool can_spare_frames();
  void run_slice(ScriptedInput& input);
  void publish(std::uint64_t cycles);
  void keep_pace(std::uint64_t cycles);

  // Shared by the two threads.
  std::mutex mutex_;
  std::condition_variable changed_;
  Wishes wishes_;
  View view_;
  std::vector<std::string> news_;
  std::exception_ptr failure_;

  // The simulation's own.
  WorldKeeper& keeper_;
  Instruments& instruments_;
  ScriptedInput& input_;
  const bool began_scripted_;
  const bool is_a_game_;
  std::optional<engine::Teleport> camera_;
  Session session_;
  std::optional<Party> party_;
  std::uint64_t cycles_to_change_ = 0;  // until the controls that were sent have had a tick
  engine::Controls controls_sent_ = 0;
  std::uint64_t frames_seen_ = 0;
  std::uint64_t scan_seen_at_ = 0;  // in the machine's cycles
  std::shared_ptr<const sim::Frame> frame_ = view_.frame;
  Pace pace_{Pace::Clock::now()};
  // The resolution that the host's speed has chosen. None once anyone else has had a say.
  std::optional<engine::Resolution> own_resolution_;
  std::uint64_t drops_seen_ = 0;  // on this machine

  std::jthread thread_;  // last, so that it ends before the rest goes
};

}  // namespace host
