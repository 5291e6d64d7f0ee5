// voxbeam exec: runs a bare-metal program.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "gen/regs.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/run/instruments.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/scripted_input.hpp"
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
  std::optional<engine::Overlay> overlay;
  ScreenPaths screen;
  InstrumentOptions instruments;
  OptionalPath script;
};

// Short enough that output appears promptly on the RTL too.
constexpr std::uint64_t kSliceCycles = 50'000;

// The cells come up holding anything, and no boot ROM has run to clear them. A reset does not
// bring the rubbish back.
void clear_text(sim::Machine& machine) {
  for (unsigned cell = 0; cell < regs::kTextColumns * regs::kTextRows; ++cell) {
    machine.write_bus(regs::text::kCell + 4 * cell, 4, 0);
  }
}

void show_overlay(sim::Machine& machine, engine::Overlay overlay) {
  namespace reg = regs::display;
  std::uint32_t control = overlay == engine::Overlay::kHud ? reg::kControlText.mask : 0;
  if (overlay == engine::Overlay::kCpu) {
    control = machine.read_bus(reg::kControl, 4) | reg::kControlCpuPage.mask;
  }
  machine.write_bus(reg::kControl, 4, control);
}

// A program on its machine, with the instruments and the script's buttons.
struct Run {
  sim::Machine& machine;
  Instruments& instruments;
  ScriptedInput buttons;
  std::optional<std::uint32_t> tohost;
  std::uint64_t cycles = 0;

  // Returns the program's exit code, or nothing if it is interrupted or runs out of cycles. With no
  // limit, it returns nothing once the program has crashed and nobody is looking into that.
  std::optional<std::uint32_t> to_exit(std::optional<std::uint64_t> limit,
                                       const std::function<void()>& collect_output) {
    while (instruments.held() ||
           (limit ? cycles < *limit : !machine.crash() || buttons.playing())) {
      if (stop_asked()) break;
      const std::uint64_t left = limit ? *limit - std::min(cycles, *limit) : kSliceCycles;
      const auto stored = slice(std::min(kSliceCycles, left));
      collect_output();
      if (stored && (*stored & 1) != 0) return *stored >> 1;
    }
    return std::nullopt;
  }

  std::optional<std::uint32_t> slice(std::uint64_t most) {
    while (buttons.playing() && buttons.cycles_to_tick() == 0)
      machine.set_buttons(buttons.tick({}).buttons);
    if (buttons.playing()) most = std::min(most, buttons.cycles_to_tick());
    const std::uint64_t start = machine.cycles();
    const auto stored = instruments.run(machine, most, tohost);
    cycles += machine.cycles() - start;
    buttons.pass(machine.cycles() - start);
    return stored;
  }
};

std::string why_stopped(sim::Machine& machine, std::optional<std::uint64_t> limit) {
  const std::string when = stop_asked() ? "interrupted: "
                           : limit      ? fmt::format("stopped after {} cycles: ", *limit)
                                        : "";
  if (const auto crash = machine.crash()) {
    return when + describe(*crash) + ", with no working trap handler";
  }
  return when + fmt::format("at pc {:#010x}", machine.read_pc());
}

// The system keeps only eight bits, and a failure must not turn into success.
int exit_status(std::uint32_t code) {
  const int low = static_cast<int>(code & 0xFF);
  return low == 0 && code != 0 ? 0xFF : low;
}

int exec(const ExecOptions& options) {
  const std::filesystem::path path = options.program.value_or("");
  const sim::Program program = sim::read_elf(path);
  const std::string input = options.uart_input ? read_file(*options.uart_input) : "";
  ScriptedInput buttons(read_script(options.script), false);
  ScreenFiles screen(options.screen);
  Instruments instruments(options.machine, options.instruments, program);

  const auto machine = instruments.make_machine(options.machine.model);
  if (const OptionalPath& snapshot = options.instruments.load_snapshot) {
    sim::restore_snapshot(*machine, read_snapshot(*snapshot).machine);
  } else {
    if (screen.wanted() || options.instruments.lockstep) clear_text(*machine);
    machine->load(program);
  }
  machine->send(input);

  std::string output;
  const auto collect_output = [&] {
    const std::string bytes = machine->receive();
    if (options.json) {
      output += bytes;
    } else if (!bytes.empty()) {
      print_now(bytes);
    }
  };

  catch_stop_signals();
  const Stopwatch stopwatch;
  Run run{*machine, instruments, std::move(buttons), program.symbol("tohost")};
  const auto code = run.to_exit(options.max_cycles, collect_output);
  const double seconds = stopwatch.seconds();
  const int stopped = stop_asked()         ? stop_status()
                      : options.max_cycles ? kExitOutOfCycles
                                           : kExitFailure;
  const int status = code ? exit_status(*code) : stopped;

  // A halt would empty the pipeline that the on-screen debugger is showing.
  std::optional<sim::Frame> frame;
  if (screen.wanted() && machine->stopped_on_screen()) frame = machine->next_frame();

  // The CPU stays halted, so the screen shows its registers as they were at the end.
  machine->halt_and_flush_uart();
  collect_output();
  instruments.finish(*machine, status);
  if (screen.wanted() && !frame) {
    if (options.overlay) show_overlay(*machine, *options.overlay);
    frame = machine->next_frame();
  }
  if (frame) screen.save(*frame);
  instruments.report();

  if (!code) tell(path.string() + ": " + why_stopped(*machine, options.max_cycles));
  if (options.json) {
    print_json({{"model", options.machine.model},
                {"exit_code", code ? Json(*code) : Json()},
                {"cycles", run.cycles},
                {"pc", machine->read_pc()},
                {"seconds", seconds},
                {"output", output}});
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
  command.input("program", "PROGRAM.elf", "Its UART goes to standard output", options.program)
      .required = true;
  command.value("--max-cycles", "N", "Stop after N CPU clocks, with exit status 124",
                [&](auto& text) { options.max_cycles = parse_number<std::uint64_t>(text, 0); });
  command.input("--input", "FILE", "Send these bytes to the UART", options.uart_input);
  add_screen(command, options.screen, options.overlay, "as the program leaves it");
  add_instruments(command, options.instruments, options.machine);
  add_script(command, options.script);
  command.progress(options.instruments.progress);
  command.force();
}

}  // namespace host
