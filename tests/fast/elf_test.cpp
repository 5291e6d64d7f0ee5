#include "sim/elf.hpp"

#include <fstream>
#include <iterator>
#include <random>

#include "gen/regs.hpp"
#include "tests/support/catch.hpp"

namespace {

std::string variant(const std::string& name) {
  return "build/tests/fast-programs/spin-" + name + ".elf";
}

std::vector<std::uint8_t> plain_image() {
  std::ifstream file(variant("plain"), std::ios::binary);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <typename Load>
std::string refusal(const Load& load) {
  try {
    load();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a program loads even though the linker put its headers below RAM") {
  const sim::Program program = sim::read_elf(variant("plain"));
  CHECK(program.entry == regs::ram::kBase);
  REQUIRE(program.segments.size() == 1);
  CHECK(program.segments[0].address == regs::ram::kBase);
  CHECK(program.segments[0].bytes.size() == 12);
  CHECK(program.segments[0].bytes[8] == 0x6F);
  CHECK(program.symbol("spin") == regs::ram::kBase + 8);
  CHECK_FALSE(program.symbol("tohost"));
}

TEST_CASE("a file that cannot run is refused with its name and the cause") {
  const auto [path, cause] = GENERATE(table<std::string, std::string>({
      {variant("rv64"), "64-bit"},
      {variant("low"), "outside RAM"},
      {variant("high"), "outside RAM"},
      {variant("missing"), "No such file"},
      {"build/tests/fast", "not RISC-V"},
      {"build/obj/rv32/tests/fast/programs/echo.o", "not a linked"},
      {"build", "directory"},
      {"Makefile", "not an ELF file"},
      {"/dev/zero", "not an ELF file"},
      {"/dev/null", "empty"},
  }));
  const std::string message = refusal([&file = path] { sim::read_elf(file); });
  CAPTURE(message);
  CHECK(message.starts_with(path + ": "));
  CHECK(message.find(cause) != std::string::npos);
}

TEST_CASE("a file cut short anywhere is called truncated") {
  const auto image = plain_image();
  for (std::size_t size = 4; size < image.size(); ++size) {
    const std::string message = refusal([&] { sim::parse_elf({image.data(), size}, "cut"); });
    CAPTURE(size, message);
    REQUIRE(message.starts_with("cut: truncated"));
  }
}

TEST_CASE("a mutated file is refused in one line, or lies wholly in RAM") {
  constexpr unsigned kSeed = 1;
  constexpr std::size_t kHeaderBytes = 128;  // the file's and the segments'
  constexpr std::size_t kTableBytes = 700;   // the symbols and the sections, at the end
  const auto original = plain_image();
  std::mt19937 rng(kSeed);
  unsigned refused = 0;
  unsigned loaded = 0;

  for (unsigned trial = 0; trial < 20'000; ++trial) {
    CAPTURE(kSeed, trial);
    auto image = original;
    for (unsigned count = 1 + rng() % 4; count > 0; --count) {
      const auto at =
          rng() % 2 == 0 ? rng() % kHeaderBytes : image.size() - 1 - rng() % kTableBytes;
      image[at] = std::array<std::size_t, 4>{0, 0xFF, image[at] + 1U, rng()}[rng() % 4];
    }
    sim::Program program;
    const std::string message = refusal([&] { program = sim::parse_elf(image, "mutant"); });
    ++(message.empty() ? loaded : refused);
    REQUIRE((message.empty() || message.starts_with("mutant: ")));
    REQUIRE(message.find('\n') == std::string::npos);
    for (const sim::Segment& segment : program.segments) {
      REQUIRE(segment.address - regs::ram::kBase + segment.bytes.size() <= regs::ram::kSize);
    }
  }
  CHECK(refused > 1000);
  CHECK(loaded > 1000);
}
