// `make flash` and `make load`, with fake_programmer.py in place of a board.
#pragma once

#include <cstdint>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace test {

class FakeJtag {
 public:
  // A preamble, and no design.
  struct Bitstream {
    const char* name;
    std::string_view contents;
  };
  static constexpr Bitstream kEcp5{"fake.bit", "no design, after the preamble \xFF\xFF\xBD\xB3"};
  static constexpr Bitstream kGowin{"fake.fs", "1111111111111111\n1010010111000011\n"};

  // The chip starts erased. With 0 bytes, no board is attached.
  explicit FakeJtag(std::size_t flash_bytes, const Bitstream& kind = kEcp5)
      : bitstream(folder / kind.name) {
    std::ofstream(bitstream) << kind.contents;
    if (flash_bytes != 0) std::ofstream(folder / "chip") << std::string(flash_bytes, '\xFF');
  }

  std::string programmer() const {
    return "python3 " + std::filesystem::absolute("tests/board/fake_programmer.py").string() + ' ' +
           folder / "chip" + ' ' + habits;
  }

  // The target's own recipe runs. It installs no package, and starts no build.
  std::string command(const std::string& arguments) const {
    return "env -u MAKEFLAGS make MAKE=true SETUP=true BITSTREAM=" + bitstream +
           " OPENFPGALOADER='" + programmer() + "' " + arguments;
  }
  support::Outcome make(const std::string& arguments) const {
    return support::run_command(command(arguments));
  }

  std::vector<std::uint8_t> chip() const {
    std::vector<std::uint8_t> bytes(std::filesystem::file_size(folder / "chip"));
    std::ifstream(folder / "chip").read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
  }

  void set_chip(std::span<const std::uint8_t> bytes) const {
    std::ofstream(folder / "chip")
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }

  support::ScratchDirectory folder;
  std::string bitstream;
  std::string habits;  // fake_programmer.py's own options
};

}  // namespace test
