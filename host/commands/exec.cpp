// voxbeam exec: runs a bare-metal program.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "gen/regs.hpp"
#include "host/commands/commands.hpp"
#include "host/json.hpp"
#include "host/screen_files.hpp"
#include "host/stopwatch.hpp"
#include "sim/elf.hpp"
#include "sim/machine.hpp"

namespace host {
namespace {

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

// Returns the program's exit code, or nothing if it runs out of cycles. With no limit, it returns
// nothing once the program has crashed.
std::optional<std::uint32_t> run_to_exit(sim::Machine& machine, const sim::Program& program,
                                         std::optional<std::uint64_t> limit,
                                         const std::function<void()>& collect_output) {
  const auto tohost = program.symbol("tohost");
  const std::uint64_t start = machine.cycles();
  while (limit ? machine.cycles() - start < *limit : !machine.crash()) {
    const std::uint64_t left = limit ? *limit - (machine.cycles() - start) : kSliceCycles;
    const auto stored = machine.run(std::min(kSliceCycles, left), tohost);
    collect_output();
    if (stored && (*stored & 1) != 0) return *stored >> 1;
  }
  return std::nullopt;
}

std::string why_stopped(sim::Machine& machine, std::optional<std::uint64_t> limit) {
  const std::string when = limit ? fmt::format("stopped after {} cycles: ", *limit) : "";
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

}  // namespace

int exec(const Options& options) {
  const std::filesystem::path path = options.program.value_or("");
  const sim::Program program = sim::read_elf(path);
  const std::string input = options.uart_input ? read_file(*options.uart_input) : "";
  ScreenFiles screen(options);

  const auto machine = sim::make_machine(options.model);
  if (screen.wanted()) clear_text(*machine);
  machine->load(program);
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

  const Stopwatch stopwatch;
  const std::uint64_t start = machine->cycles();
  const auto code = run_to_exit(*machine, program, options.max_cycles, collect_output);
  const std::uint64_t cycles = machine->cycles() - start;
  const double seconds = stopwatch.seconds();

  // The CPU stays halted, so the screen shows its registers as they were at the end.
  machine->halt_and_flush_uart();
  collect_output();
  if (screen.wanted()) {
    if (options.overlay) show_overlay(*machine, *options.overlay);
    screen.save(machine->next_frame());
  }

  if (!code) {
    fmt::print(stderr, "voxbeam: {}: {}\n", path.string(),
               why_stopped(*machine, options.max_cycles));
  }
  if (options.json) {
    print_json({{"model", options.model},
                {"exit_code", code ? Json(*code) : Json()},
                {"cycles", cycles},
                {"pc", machine->read_pc()},
                {"seconds", seconds},
                {"output", output}});
  }
  if (code) return exit_status(*code);
  return options.max_cycles ? kExitOutOfCycles : kExitFailure;
}

}  // namespace host
