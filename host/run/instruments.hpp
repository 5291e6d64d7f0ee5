// Whichever instruments the command line asks for, on the machines that a command makes and runs.
#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "host/run/instrument_options.hpp"
#include "host/run/session.hpp"
#include "host/run/snapshot_file.hpp"
#include "host/run/sound_file.hpp"
#include "host/support/files.hpp"
#include "host/support/stopwatch.hpp"
#include "sim/gdb/server.hpp"
#include "sim/instruments/functions.hpp"
#include "sim/instruments/profile.hpp"
#include "sim/rtl_options.hpp"

namespace host {

class Instruments {
 public:
  // Checks the outputs and opens GDB's port, so make this before long work.
  Instruments(MachineOptions machine, InstrumentOptions options, const sim::Program& program);

  const sim::BoardModel& board() const { return machine_.board; }
  // The one that the command is for.
  const std::string& model() const { return machine_.model; }
  // Before any machine is made: `listener` hears of each instruction too, and `before_going_on` is
  // called when GDB lets the CPU go.
  void share_with(sim::Machine::Listener listener,
                  std::function<void(sim::Machine&)> before_going_on);
  // Before any machine is made: `earphones` hears each sample too.
  void share_sound_with(std::function<void(sim::SoundSample)> earphones) {
    earphones_ = std::move(earphones);
  }
  // For the command's first machine. A Session passes them on to the next.
  void plug_into(sim::Machine& machine);
  bool records_sound() const { return sound_file_.has_value(); }
  // It must not outlive this.
  std::unique_ptr<sim::Machine> make_machine(std::string_view model);
  // In place of Machine::run(). It may run fewer cycles, and runs none while held().
  std::optional<std::uint32_t> run(sim::Machine& machine, std::uint64_t cycles,
                                   std::optional<std::uint32_t> watch = std::nullopt);
  // Whether GDB has the machine stopped. Nothing else may run it then.
  bool held() const { return gdb_ && gdb_->holding(); }
  // Call after changing a running program's registers or RAM.
  void notice_changes(sim::Machine& machine);

  // Starts the game, or its snapshot, on the fast model. If the command is for the RTL, the
  // instruments wait until the session is handed over to one of their machines and attached.
  Session start_game(const sim::Program& game, const engine::Settings& settings,
                     const std::optional<engine::Teleport>& camera,
                     engine::Occasion occasion = engine::Occasion::kPicture);
  void attach(Session& session);

  // Takes its breakpoints out, and tells it that the program has ended.
  void release_gdb(sim::Machine& machine, int exit_status);
  // When the run is over: does that, and takes what is wanted of the machine's last state.
  void finish(sim::Machine& machine, int exit_status, const Conversation& conversation = {});
  // When the command has succeeded: puts the files in place, and prints the verdicts.
  void report();

 private:
  void prepare_recording();
  bool note(const sim::Machine& machine, const sim::Retired& record);
  void show_progress(const sim::Machine& machine);

  MachineOptions machine_;
  InstrumentOptions options_;
  sim::Functions functions_;
  std::optional<sim::gdb::Server> gdb_;
  bool restarted_ = false;  // by GDB, and the session has yet to hear of it
  sim::Machine::Listener listener_;
  sim::LockstepTally lockstep_;
  sim::FirmwareProfile profile_;
  sim::HardwareCounts counts_;
  std::optional<OutputFile> profile_file_;
  std::optional<OutputFile> heat_map_file_;
  std::optional<OutputFile> snapshot_file_;
  std::optional<OutputFile> layout_file_;
  std::optional<SoundFile> sound_file_;
  std::function<void(sim::SoundSample)> earphones_;
  std::shared_ptr<sim::pins::SdCard> card_;

  std::optional<sim::WaveRequest> waves_;
  bool waves_taken_ = false;  // one file has room for one machine
  sim::Trigger trace_trigger_;
  std::ofstream trace_;

  Stopwatch stopwatch_;
  double progress_seconds_ = 0;  // at the last line
  std::uint64_t cycles_since_progress_ = 0;
};

}  // namespace host
