// `make flash` and `make load`, with fake_programmer.py in place of a board.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace test {

class FakeJtag {
 public:
  static constexpr std::string_view kBitstream = "no design, after the preamble \xFF\xFF\xBD\xB3";

  // The chip starts erased. With 0 bytes, no board is attached.
  explicit FakeJtag(std::size_t flash_bytes) {
    std::ofstream(folder / "fake.bit") << kBitstream;
    if (flash_bytes != 0) std::ofstream(folder / "chip") << std::string(flash_bytes, '\xFF');
  }

  std::string programmer() const {
    return "python3 " + std::filesystem::absolute("tests/board/fake_programmer.py").string() + ' ' +
           folder / "chip";
  }

  // The target's own recipe runs. It installs no package, and starts no build.
  std::string command(const std::string& arguments) const {
    return "env -u MAKEFLAGS make MAKE=true SETUP=true BITSTREAM=" + folder / "fake.bit" +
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

  support::ScratchDirectory folder;
};

}  // namespace test
