#include "sim/instruments/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "gen/regs.hpp"
#include "sim/model/raycast/raycast_model.hpp"

namespace sim {
namespace {

constexpr std::uint32_t kWfi = 0x10500073;
constexpr std::uint64_t kLineBytes = 16;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}
double percent(std::uint64_t part, std::uint64_t whole) { return 100 * ratio(part, whole); }

// One fixed scale, so that two maps can be compared.
Frame::Pixel heat_colour(unsigned passes) {
  constexpr std::array<Frame::Pixel, 5> kStops = {0x000000, 0x2020C0, 0xE02020, 0xFFE000, 0xFFFFFF};
  constexpr unsigned kPassesPerStop = 16;
  const unsigned stop = passes / kPassesPerStop, beyond = passes % kPassesPerStop;
  if (stop + 1 >= kStops.size()) return kStops.back();
  Frame::Pixel colour = 0;
  for (const unsigned shift : {0, 8, 16}) {
    const unsigned from = kStops[stop] >> shift & 0xFF, to = kStops[stop + 1] >> shift & 0xFF;
    colour |= (from * (kPassesPerStop - beyond) + to * beyond) / kPassesPerStop << shift;
  }
  return colour;
}

}  // namespace

void FirmwareProfile::note(std::uint64_t cycle, const Retired& record) {
  const std::uint64_t cycles = last_cycle_ ? cycle - *last_cycle_ : 1;
  last_cycle_ = cycle;
  // The RTL sleeps before it retires a wfi, and the fast model after.
  const bool wfi = !record.trap && record.instruction == kWfi;
  Cost& cost = by_pc_[record.pc];
  (std::exchange(after_wfi_, wfi) || wfi ? asleep_ : cost).cycles += cycles;
  cost.instructions += record.trap ? 0 : 1;
}

std::string FirmwareProfile::report(const Functions& functions) const {
  std::map<std::string_view, Cost> by_name;
  if (asleep_.cycles != 0) by_name["(asleep in wfi)"] = asleep_;
  Cost total = asleep_;
  for (const auto& [pc, cost] : by_pc_) {
    for (Cost* sum : {&by_name[functions.name_at(pc)], &total}) {
      sum->cycles += cost.cycles;
      sum->instructions += cost.instructions;
    }
  }
  std::vector<std::pair<std::string_view, Cost>> rows(by_name.begin(), by_name.end());
  std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second.cycles; });
  rows.emplace(rows.begin(), "(all)", total);

  std::string text = "      Cycles   Share  Instructions  Function\n";
  for (const auto& [name, cost] : rows) {
    text += fmt::format("{:>12}{:>7.1f}%{:>14}  {}\n", cost.cycles,
                        percent(cost.cycles, total.cycles), cost.instructions, name);
  }
  return text;
}

std::string hardware_report(const HardwareCounts& counts, const BoardModel& board) {
  const std::uint64_t ray_cycles = board.ray_cycles_in(counts.cycles);
  const std::uint64_t lane_cycles = board.ray_cycles_in(counts.drawing_cycles) * board.lanes;
  const std::uint64_t line_cycles = 8 * kLineBytes / board.sdram_data_bits;
  std::string text = fmt::format(
      "CPU clocks                {:>12}\n"
      "Instruction cache misses  {:>12}\n"
      "Data cache misses         {:>12}\n"
      "Raycaster busy            {:>12}  CPU clocks, {:.1f}% of the time\n"
      "Lane passes               {:>12}  {:.1f}% of the {} lanes' clocks while busy\n"
      "Lane cache misses         {:>12}  {:.1f}% of them\n"
      "\nSDRAM client             Lines     MB/s  Data bus\n",
      counts.cycles, counts.code_misses, counts.data_misses, counts.drawing_cycles,
      percent(counts.drawing_cycles, counts.cycles), counts.passes,
      percent(counts.passes, lane_cycles), board.lanes, counts.retries,
      percent(counts.retries, lane_cycles));
  for (const auto& [client, lines] : {std::pair{"Scan-out", counts.scan_lines},
                                      {"CPU", counts.cpu_lines},
                                      {"Raycaster reads", counts.fetch_lines},
                                      {"Raycaster writes", counts.store_lines}}) {
    text += fmt::format("{:<18}{:>12}{:>9.1f}{:>9.1f}%\n", client, lines,
                        ratio(lines * kLineBytes, counts.cycles) * regs::kCpuHz / 1e6,
                        percent(lines * line_cycles, ray_cycles));
  }
  return text;
}

Frame heat_map(Machine& machine) {
  raycast::Registers settings;
  for (const regs::Register& entry : regs::kRegisters) {
    if (entry.saved && entry.address - regs::raycaster::kBase < regs::raycaster::kSize) {
      settings[entry.address] = machine.read_bus(entry.address, 4);
    }
  }
  std::vector<std::uint8_t> ram(machine.read_bus(regs::system::kRamBytes, 4));
  machine.read_ram(0, ram);
  const raycast::Picture picture = raycast::draw_picture(settings, ram);

  const unsigned scale = Frame::kWidth / picture.width;
  Frame map;
  for (unsigned y = 0; y < Frame::kHeight; ++y) {
    for (unsigned x = 0; x < Frame::kWidth; ++x) {
      map.at(x, y) = heat_colour(picture.passes[y / scale * picture.width + x / scale]);
    }
  }
  return map;
}

}  // namespace sim
