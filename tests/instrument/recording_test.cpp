// Traces, waveforms, profiles, snapshots and scripts.
#include <fmt/core.h>
#include <gtkwave/fstapi.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>
#include <random>
#include <set>
#include <sstream>
#include <vector>

#include "host/run/scripted_input.hpp"
#include "host/run/snapshot_file.hpp"
#include "sim/iss/decode.hpp"
#include "sim/iss/disassemble.hpp"
#include "tests/instrument/program.hpp"

namespace instrument_test {
namespace {

using Catch::Contains;
using support::contents_of;
using support::ScratchDirectory;

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// Every kind of legal instruction, with random operands.
std::vector<std::uint32_t> random_instructions() {
  std::vector<std::uint32_t> words = {0x00000073, 0x00100073, 0x30200073, 0x10500073,
                                      0x0000100F, 0x0FF0000F, 0x0230000F, 0x7C0020F3};
  std::mt19937 random(1);
  const auto csrs = sim::iss::named_csrs();
  while (words.size() < 5000) {
    std::uint32_t word = random() | 3;
    if (random() % 2 == 0) word &= random() % 2 == 0 ? 0x41FF'FFFF : 0x03FF'FFFF;
    const sim::iss::Op op = sim::iss::decode(word).op;
    if (op == sim::iss::Op::kIllegal || op >= sim::iss::Op::kFence) continue;
    if (op >= sim::iss::Op::kCsrWrite)
      word = csrs[random() % csrs.size()].number << 20 | word % (1 << 20);
    words.push_back(word);
  }
  return words;
}

struct WaveFile {
  explicit WaveFile(const std::string& path) {
    void* const reader = fstReaderOpen(path.c_str());
    REQUIRE(reader != nullptr);
    begin = fstReaderGetStartTime(reader);
    end = fstReaderGetEndTime(reader);
    std::vector<std::string> scopes{""};
    while (const fstHier* item = fstReaderIterateHier(reader)) {
      if (item->htyp == FST_HT_SCOPE) scopes.push_back(scopes.back() + item->u.scope.name + '.');
      if (item->htyp == FST_HT_UPSCOPE) scopes.pop_back();
      if (item->htyp != FST_HT_VAR) continue;
      std::string name = scopes.back() + item->u.var.name;
      std::erase(name, ' ');
      signals.insert(name);
      if (name == "TOP.pc_o[31:0]") pc_handle = item->u.var.handle;
    }
    std::array<char, 64> bits{};
    first_pc = std::stoul(fstReaderGetValueFromHandleAtTime(reader, begin, pc_handle, bits.data()),
                          nullptr, 2);
    fstReaderClose(reader);
  }

  std::set<std::string> signals;
  std::uint64_t begin = 0, end = 0;  // in picoseconds
  fstHandle pc_handle = 0;
  std::uint32_t first_pc = 0;
};

}  // namespace

TEST_CASE("the disassembler agrees with objdump") {
  const ScratchDirectory directory;
  const std::vector<std::uint32_t> words = random_instructions();
  std::ofstream(directory / "code")
      .write(reinterpret_cast<const char*>(words.data()), 4 * std::ssize(words));
  const auto outcome = support::run_command(
      "riscv64-unknown-elf-objdump -D -b binary -m riscv:rv32 -M no-aliases "
      "--adjust-vma=0x80000000 " +
      directory / "code");

  std::size_t index = 0;
  for (std::string line : lines_of(outcome.output)) {
    const std::uint32_t pc = regs::ram::kBase + 4 * index;
    if (!line.starts_with(fmt::format("{:x}:\t", pc))) continue;
    line = line.substr(line.find('\t', 10) + 1);
    line = line.substr(0, line.find(" #"));
    std::ranges::replace(line, '\t', ' ');
    // With no symbols to name, objdump marks a jump's target as hexadecimal.
    const bool jump = line.starts_with('b') || line.starts_with("jal ");
    if (jump) line.erase(line.rfind("0x"), 2);
    REQUIRE(sim::iss::disassemble(words.at(index++), pc) == line);
  }
  CHECK(index == words.size());
  CHECK(sim::iss::disassemble(0, 0) == ".word 0x00000000");
}

TEST_CASE("both models trace instructions with their effects and their functions") {
  const std::string model = GENERATE("fast", "rtl");
  const ScratchDirectory directory;
  voxbeam(kExecSums + "--model " + model + " --trace " + directory / "all", 42);
  const std::string all = contents_of(directory / "all");
  CHECK(lines_of(all).at(0).ends_with(" _start"));
  for (const char* part :
       {"trap: timer interrupt", "  on_alarm+0x4\n", "a0=0000002a", "]=deadbe1f"}) {
    CAPTURE(model, part);
    CHECK(contains(all, part));
  }

  voxbeam(kExecSums + "--model " + model + " --from pc:flip --for 1 --trace " + directory / "one",
          42);
  const auto one = lines_of(contents_of(directory / "one"));
  REQUIRE(one.size() == 1);
  CHECK_THAT(one[0],
             Catch::Matches(" *\\d+  8\\w{7}  0f054513  xori a0,a0,240 +a0=deadbe1f +flip"));
  CHECK(contains(all, one[0]));
}

TEST_CASE("waves cover what was asked for, and have every signal of their layout") {
  const ScratchDirectory directory;
  const std::string file = directory / "run.fst";
  constexpr std::uint64_t kCyclePicoseconds = 20'000, kTickPicoseconds = 5000;
  voxbeam(
      kExecSums + "--from pc:scale --for 50 --waves " + file + " --trace " + directory / "trace",
      42);
  const WaveFile waves(file);
  const std::string first = contents_of(directory / "trace");
  CHECK(waves.begin == std::stoul(first) * kCyclePicoseconds);
  CHECK(waves.end == waves.begin + 50 * kCyclePicoseconds - kTickPicoseconds);
  CHECK(waves.first_pc - number_after(first.substr(10), "  ", 16) <= 4);

  const auto layout = lines_of(contents_of(directory / "run.gtkw"));
  CHECK(layout.at(0) == "[dumpfile] \"" + file + "\"");
  unsigned named = 0;
  for (const std::string& line : layout) {
    if (!line.starts_with("TOP.")) continue;
    CAPTURE(line);
    CHECK(waves.signals.contains(line));
    ++named;
  }
  CHECK(named > 40);

  voxbeam(kExecSums + "--max-cycles 1 --from cycle:100 --for 7 --waves " + file, 124);
  CHECK(WaveFile(file).begin == 100 * kCyclePicoseconds);
}

TEST_CASE("a trace can begin at a frame") {
  const ScratchDirectory directory;
  voxbeam(kRender + "-o /dev/null --from frame:2 --for 1000 --trace " + directory / "trace", 0);
  const unsigned long first = std::stoul(contents_of(directory / "trace"));
  CHECK(first / (1056 * 628 * 5 / 4) == 2);
}

TEST_CASE("mistakes with the instruments get one line") {
  const auto [options, status, cause] = GENERATE(table<std::string, int, std::string>(
      {{"--lockstep --model fast", 2, "only the RTL"},
       {"--for 5", 2, "give --trace or --waves"},
       {"--trace /dev/null --from 12", 2, "is not cycle:N, frame:N or pc:PLACE"},
       {"--gdb 65536", 2, "--gdb"},
       {"--trace /dev/null --from pc:nowhere", 1, "'nowhere' is neither"},
       {"--trace /dev/full", 1, "/dev/full: cannot write"},
       {"--waves /dev/null", 1, "regular file"},
       {"--load-snapshot Makefile", 1, "Makefile: not a snapshot"}}));
  const std::string errors = voxbeam(kExecSums + options, status).errors;
  CHECK_THAT(errors, Contains(cause));
  CHECK(lines_of(errors).size() == 1);
}

TEST_CASE("the profile finds where the cycles go") {
  const std::string model = GENERATE("fast", "rtl");
  const std::string profile =
      voxbeam(kExecSums + "--profile /dev/stdout --model " + model, 42).output;
  const auto rows = lines_of(profile.substr(profile.find("Function\n")));
  CHECK(rows.at(1).ends_with("(all)"));
  CHECK(rows.at(2).ends_with(" 4002  dawdle"));
  if (model == "rtl") {
    // A line that misses is two of the mem bus's.
    const auto misses = number_after(profile, "Instruction cache misses") +
                        number_after(profile, "Data cache misses");
    CHECK(misses > 10);
    CHECK(number_after(profile, "\nCPU   ") >= 2 * misses);
    CHECK(number_after(profile, "Lane passes") == 0);
  }
}

TEST_CASE("the heat map is darker where the sky is near than along the ground") {
  const ScratchDirectory directory;
  voxbeam("render --view 100 --resolution half --camera=0.5,~3,0.5,0,0 -o /dev/null --heat-map " +
              directory / "heat.png",
          0);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_file(&image, (directory / "heat.png").c_str()) != 0);
  image.format = PNG_FORMAT_GRAY;
  std::vector<std::uint8_t> grey(PNG_IMAGE_SIZE(image));
  REQUIRE(png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr) != 0);
  REQUIRE(grey.size() == 800 * 480);
  const auto row = [&](int y) { return std::accumulate(&grey[800 * y], &grey[800 * y + 799], 0); };
  CHECK(row(0) < row(238));
  CHECK(row(479) < row(238));
}

TEST_CASE("a program goes on from a snapshot file, on the other model") {
  const ScratchDirectory directory;
  const std::string file = directory / "state";
  voxbeam(kExecSums + "--max-cycles 3000 --save-snapshot " + file, 124);
  voxbeam(kExecSums + "--lockstep --trace " + directory / "trace" + " --load-snapshot " + file, 42);
  CHECK_FALSE(contains(contents_of(directory / "trace"), " scale"));
}

TEST_CASE("the game goes on from a snapshot file, in its own world") {
  const ScratchDirectory directory;
  const std::string saving = "--seed 9 --save-snapshot " + directory / "state";
  voxbeam(kRender + saving + " -o " + directory / "first.png", 0);
  voxbeam("render --view 48 --resolution half --load-snapshot " + directory / "state" + " -o " +
              directory / "second.png",
          0);
  CHECK((contents_of(directory / "first.png") == contents_of(directory / "second.png")));
}

TEST_CASE("a damaged snapshot file is refused") {
  host::SavedRun run;
  run.machine.ram.assign(100, 7);
  CHECK_THROWS_WITH(host::decode_snapshot(host::encode_snapshot(run), "s"),
                    "s: the snapshot is of a machine with other registers");

  run.machine.devices = sim::take_snapshot(*sim::make_fast_machine()).devices;
  const std::string sound = host::encode_snapshot(run);
  CHECK(host::decode_snapshot(sound, "s").machine.ram == run.machine.ram);
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = sound;
    const std::size_t at = random() % (trial % 10 == 0 ? 30 : sound.size());
    if (trial % 3 == 0) {
      damaged.resize(at);
    } else {
      damaged[at] ^= 0x5A;
    }
    CHECK_THROWS_WITH(host::decode_snapshot(damaged, "s"), Catch::StartsWith("s: "));
  }
}

TEST_CASE("scripted input gives back exactly what was recorded, through its text") {
  std::mt19937 random(1);
  host::ScriptedInput recorder({}, true);
  std::vector<host::ScriptStep> live(2000);
  host::ScriptStep held{.ticks = 1};
  for (host::ScriptStep& step : live) {
    if (random() % 5 == 0) held.controls = random() % (1 << 13);
    if (random() % 5 == 0) held.buttons = random() % (1 << 7);
    step = held;
    if (random() % 4 == 0) step.turn_right = static_cast<engine::Angle>(random());
    if (random() % 4 == 0) step.turn_up = static_cast<engine::Angle>(random()) >> random() % 32;
    if (random() % 9 == 0) step.resolution = static_cast<engine::Resolution>(random() % 3);
    if (random() % 9 == 0) step.overlay = static_cast<engine::Overlay>(random() % 3);
    recorder.tick(step);
  }
  CHECK(recorder.recorded().size() < live.size());

  host::ScriptedInput player(host::parse_script(host::format_script(recorder.recorded()), "s"),
                             false);
  CHECK(std::ranges::all_of(live, [&](const auto& step) { return player.tick({}) == step; }));
  player.tick({});
  CHECK_FALSE(player.in_use());
  for (const char* bad :
       {"1 button=a", "1 look=3", "1 look=nan,0", "1 overlay=x", "1 resolution="}) {
    CHECK_THROWS_WITH(host::parse_script(bad, "s"), Catch::StartsWith("s:1: "));
  }
}

}  // namespace instrument_test
