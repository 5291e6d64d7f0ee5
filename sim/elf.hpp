// Bare-metal RV32IM programs, read from ELF files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

// The older ISA manual counts CSR instructions as part of rv32im, which has 32-bit libraries.
inline constexpr const char* kBuildAdvice =
    "build it with -misa-spec=2.2 -march=rv32im -mabi=ilp32";

struct Segment {
  std::uint32_t address = 0;        // where it is loaded; all of it lies in RAM
  std::vector<std::uint8_t> bytes;  // with the zeros that the file leaves out
  std::size_t stored_bytes = 0;     // without them
};

// A function, or a label in code, which reaches to the end of its section.
struct CodeSymbol {
  std::string name;
  std::uint32_t address = 0;
  std::uint32_t end = 0;
};

struct Program {
  std::uint32_t entry = 0;
  std::vector<Segment> segments;
  std::map<std::string, std::uint32_t, std::less<>> symbols;
  std::vector<CodeSymbol> code;
  bool may_be_compressed = false;  // by its header, which one object file is enough to change

  std::optional<std::uint32_t> symbol(std::string_view name) const;
};

// Both throw std::runtime_error("NAME: the cause") for anything that this machine cannot load.
Program parse_elf(std::span<const std::uint8_t> image, std::string_view name);
Program read_elf(const std::filesystem::path& path);

}  // namespace sim
