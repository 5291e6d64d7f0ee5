// bench-import VOXBEAM [REGION.mca]: times `convert` on one full Minecraft region and on ten, and
// on files that it must refuse. The region is made up, or else the given one's chunks over again.
#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include "tests/import/bad_files.hpp"
#include "tests/import/makers.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

constexpr int kSlots = 1024;

// From y = -64 to 319, as since 1.18: hills near 70 with plants, over rock with caves and ores.
std::string made_up_chunk(int number) {
  const Strings states{"air",
                       "stone",
                       "deepslate",
                       "dirt",
                       "grass_block[snowy=false]",
                       "water[level=0]",
                       "short_grass",
                       "poppy",
                       "granite",
                       "diorite",
                       "andesite",
                       "tuff",
                       "gravel",
                       "coal_ore",
                       "iron_ore",
                       "copper_ore",
                       "gold_ore"};
  std::minstd_rand random(number + 1);
  const auto block_at = [&](double x, int y, double z) -> unsigned {
    const int height = static_cast<int>(70 + 12 * std::sin(x / 23) * std::cos(z / 31));
    if (y > height + 1 || (y > height && y < 63)) return y < 63 ? 5 : 0;
    if (y > height) return random() % 6 != 0 ? 0 : 6 + random() % 2;
    if (y > height - 4) return y == height ? 4 : 3;
    const double vein = std::sin(x / 5 + y / 7.0) + std::sin(z / 6 - y / 4.0);
    if (vein > 1.6) return 0;
    if (vein < -1.2) return 8 + (y + 64) / 9 % 5;
    return random() % 50 == 0 ? 13 + random() % 4 : y < 0 ? 2 : 1;
  };
  std::vector<nbt::Tag> sections;
  for (int y = -4; y < 20; ++y) {
    Indices cells;
    for (int i = 0; i < 4096 && y < 6; ++i) {
      const int x = number % 32 * 16 + i % 16, z = number / 32 * 16 + i / 16 % 16;
      cells.push_back(block_at(x, y * 16 + i / 256, z));
    }
    sections.push_back(section(y, cells.empty() ? Strings{"air"} : states, cells));
  }
  return chunk(sections);
}

// Those of over a sector: the rest are mostly stubs with no blocks.
std::vector<Slot> full_chunks_of(const std::string& file) {
  const auto number = [&](std::size_t at, int bytes) {
    std::size_t value = 0;
    while (bytes-- > 0) value = value << 8 | static_cast<std::uint8_t>(file.at(at++));
    return value;
  };
  std::vector<Slot> slots;
  for (int slot = 0; slot < kSlots; ++slot) {
    const std::size_t at = number(4 * slot, 3) * 4096;
    if (number(4 * slot + 3, 1) > 1)
      slots.push_back({0, file.substr(at + 5, number(at, 4) - 1), file.at(at + 4)});
  }
  return slots;
}

struct Cost {
  double seconds = 0;  // of processor time
  double megabytes = 0;
};

// GNU time is the parent, because a child of this process would count its memory too.
Cost cost_of(const std::string& command, int status) {
  const support::Outcome outcome =
      support::run_command("env time -f '%U %S %M' prlimit --as=1000000000 " + command);
  if (outcome.status != status) throw std::runtime_error(command + ": " + outcome.errors);
  std::istringstream figures(
      outcome.errors.substr(outcome.errors.rfind('\n', outcome.errors.size() - 2) + 1));
  double user = 0, system = 0, kibibytes = 0;
  figures >> user >> system >> kibibytes;
  return {user + system, kibibytes * 1024 / 1e6};
}

void time_regions(const std::string& voxbeam, const std::string& sample) {
  const std::vector<Slot> given =
      sample.empty() ? std::vector<Slot>{} : full_chunks_of(support::contents_of(sample));
  if (!sample.empty() && given.empty())
    throw std::runtime_error(sample + ": it has no full chunks");
  std::vector<Slot> slots;
  for (int number = 0; number < kSlots; ++number) {
    slots.push_back(given.empty() ? slot(number, made_up_chunk(number))
                                  : given[number % given.size()]);
    slots.back().number = number;
  }
  const std::string file = region(slots);
  fmt::print("A region of {} chunks has {:.1f} MB\n", kSlots,
             static_cast<double>(file.size()) / 1e6);
  for (const int count : {1, 10}) {
    const support::ScratchDirectory world;
    for (int i = 0; i < count; ++i)
      std::ofstream(world / fmt::format("r.{}.{}.mca", i % 5, i / 5)) << file;
    const Cost cost =
        cost_of(fmt::format("{} convert {} {}", voxbeam, world / "", world / "a.vxb"), 0);
    fmt::print("{:2} of them: {:5.2f} s, {:4.0f} MB of memory, a world of {:.1f} MB\n", count,
               cost.seconds, cost.megabytes,
               static_cast<double>(std::filesystem::file_size(world / "a.vxb")) / 1e6);
  }
}

void time_refusals(const std::string& voxbeam) {
  const support::ScratchDirectory folder;
  const std::vector<BadFile> files = bad_files();
  Cost worst;
  std::string slowest;
  for (const BadFile& file : files) {
    std::ofstream(folder / file.name) << file.bytes;
    const Cost cost =
        cost_of(fmt::format("{} convert {} {}", voxbeam, folder / file.name, folder / "a.vxb"), 1);
    if (cost.seconds > worst.seconds) slowest = file.name;
    worst = {std::max(worst.seconds, cost.seconds), std::max(worst.megabytes, cost.megabytes)};
  }
  fmt::print("{} bad files: at most {:.2f} s ({}) and {:.0f} MB\n", files.size(), worst.seconds,
             slowest, worst.megabytes);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::runtime_error("usage: bench-import VOXBEAM [REGION.mca]");
    time_regions(argv[1], argc > 2 ? argv[2] : "");
    time_refusals(argv[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
