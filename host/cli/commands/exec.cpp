// voxbeam exec: runs a bare-metal program.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/run/crash_report.hpp"
#include "host/run/program_run.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/semihosting.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"
#include "host/support/stopwatch.hpp"
#include "sim/elf.hpp"
#include "sim/machine.hpp"

namespace host {
namespace {

struct ExecOptions {
  MachineOptions machine;
  bool json = false;
  OptionalPath program;
  std::optional<std::uint64_t> max_cycles;
  OptionalPath uart_input;
  bool no_echo = false;
  OptionalPath files;
  std::optional<engine::Overlay> overlay;
  ScreenPaths screen;
  InstrumentOptions instruments;
  OptionalPath script;
};

// The program with the user's end of its console.
class Execution {
 public:
  Execution(const ExecOptions& options, ProgramRun& run, Instruments& instruments, Console& console,
            Semihosting& semihosting)
      : options_(options),
        run_(run),
        instruments_(instruments),
        console_(console),
        semihosting_(semihosting) {}

  // Returns the program's exit code, or nothing if it is interrupted or runs out of cycles. With no
  // limit, it returns nothing once the program has crashed and nobody is looking into that.
  std::optional<std::uint32_t> to_exit() {
    sim::Machine& machine = run_.machine();
    const std::optional<std::uint64_t> limit = options_.max_cycles;
    while (instruments_.held() ||
           (limit ? run_.cycles() < *limit : !machine.crash() || run_.is_playing())) {
      if (stop_asked()) break;
      if (!instruments_.held()) console_.feed(machine);
      run_.advance(limit ? *limit - std::min(run_.cycles(), *limit) : ProgramRun::kSliceCycles);
      if (semihosting_.attend(machine)) instruments_.notice_changes(machine);
      collect_output();
      if (run_.exit_code()) return run_.exit_code();
      if (semihosting_.exit_code()) return semihosting_.exit_code();
    }
    return std::nullopt;
  }

  void collect_output() {
    const std::string bytes = run_.machine().receive() + semihosting_.take_output();
    if (options_.json) {
      output_ += bytes;
    } else if (!bytes.empty()) {
      print_now(bytes);
    }
  }

  // What is kept for the JSON.
  const std::string& output() const { return output_; }

 private:
  const ExecOptions& options_;
  ProgramRun& run_;
  Instruments& instruments_;
  Console& console_;
  Semihosting& semihosting_;
  std::string output_;
};

std::string why_stopped(const std::optional<CrashReport>& crash, std::uint32_t pc,
                        std::optional<std::uint64_t> limit) {
  const std::string when = stop_asked() ? "interrupted: "
                           : limit      ? fmt::format("stopped after {} cycles: ", *limit)
                                        : "";
  return when + (crash ? crash->text() : fmt::format("at pc {:#010x}", pc));
}

Json json_of(const SourcePlace& place) {
  const bool has_line = !place.file.empty();
  return {{"function", place.function.empty() ? Json() : Json(place.function)},
          {"file", has_line ? Json(place.file) : Json()},
          {"line", has_line ? Json(place.line) : Json()}};
}

Json json_of(const CrashReport& report) {
  const auto& [trap, pc] = report.crash;
  Json crash{{"cause", describe(trap)}, {"mcause", trap.cause}, {"mtval", trap.value}, {"pc", pc}};
  const bool is_placed = !report.places.empty() && !report.of_caller;
  crash.update(json_of(is_placed ? report.places.front() : SourcePlace{}));
  crash["callers"] = Json::array();
  for (const SourcePlace& place : std::span(report.places).subspan(is_placed ? 1 : 0)) {
    crash["callers"].push_back(json_of(place));
  }
  return crash;
}

// The system keeps only eight bits, and a failure must not turn into success.
int exit_status(std::uint32_t code) {
  const int low = static_cast<int>(code & 0xFF);
  return low == 0 && code != 0 ? 0xFF : low;
}

int exec(const ExecOptions& options) {
  const std::filesystem::path path = options.program.value_or("");
  sim::Program program = sim::read_elf(path);
  Console console(program,
                  options.uart_input ? std::optional(read_file(*options.uart_input)) : std::nullopt,
                  !options.no_echo);
  Semihosting semihosting(program, console, options.files);
  Script script = read_script(options.script);
  ScreenFiles screen(options.screen);
  Instruments instruments(options.machine, options.instruments, program);
  if (semihosting.is_used()) {
    instruments.share_with([&](const sim::Retired& record) { return semihosting.note(record); },
                           [&](sim::Machine& machine) { semihosting.plant(machine); });
  }
  ProgramRun run(instruments, options.instruments, program, screen.wanted());
  sim::Machine& machine = run.machine();
  run.play(std::move(script));

  catch_stop_signals();
  const Stopwatch stopwatch;
  Execution execution(options, run, instruments, console, semihosting);
  const auto code = execution.to_exit();
  const double seconds = stopwatch.seconds();
  const int stopped = stop_asked()         ? stop_status()
                      : options.max_cycles ? kExitOutOfCycles
                                           : kExitFailure;
  const int status = code ? exit_status(*code) : stopped;

  // A halt would empty the pipeline that the on-screen debugger is showing.
  std::optional<sim::Frame> frame;
  if (screen.wanted() && machine.stopped_on_screen()) frame = machine.next_frame();

  // The CPU stays halted, so the screen shows its registers as they were at the end.
  machine.halt_and_flush_uart();
  execution.collect_output();
  std::optional<CrashReport> crash;
  if (const auto what = code ? std::nullopt : machine.crash()) {
    crash.emplace(*what, machine, program, path);
  }
  const std::uint32_t pc = crash ? crash->crash.pc : machine.read_pc();
  instruments.finish(machine, status);
  if (screen.wanted() && !frame) {
    if (options.overlay) run.show_overlay(*options.overlay);
    frame = machine.next_frame();
  }
  if (frame) screen.save(*frame);
  instruments.report();

  if (!code) tell(path.string() + ": " + why_stopped(crash, pc, options.max_cycles));
  if (options.json) {
    print_json({{"model", options.machine.model},
                {"exit_code", code ? Json(*code) : Json()},
                {"cycles", run.cycles()},
                {"pc", pc},
                {"crash", crash ? json_of(*crash) : Json()},
                {"seconds", seconds},
                {"output", execution.output()}});
  }
  return status;
}

}  // namespace

void add_exec(Commands& commands) {
  Command& command =
      commands.emplace_back("exec", "Run a bare-metal RV32IM program",
                            "crash.elf --max-cycles 100000 --overlay cpu --screen registers.png");
  ExecOptions& options = command.runs(exec);
  add_machine(command, options.machine);
  command.json(options.json);
  command
      .input("program", "PROGRAM.elf", "Its console is standard input and output", options.program)
      .required = true;
  command.value("--max-cycles", "N", "Stop after N CPU clocks, with exit status 124",
                [&](auto& text) { options.max_cycles = parse_number<std::uint64_t>(text, 0); });
  command.input("--input", "FILE", "Send these bytes to the UART, instead", options.uart_input);
  command.flag("--no-echo", "Leave it to the program to show what is typed", options.no_echo);
  command.file("--files", "FOLDER", "Let it read and write the files there, by semihosting",
               options.files, nullptr);
  add_screen(command, options.screen, options.overlay, "as the program leaves it");
  add_instruments(command, options.instruments, options.machine);
  add_script(command, options.script);
  command.progress(options.instruments.progress);
  command.force();
}

}  // namespace host
