// Writing a board through JTAG, with openFPGALoader.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "host/board/link.hpp"
#include "host/board/subprocess.hpp"

namespace host::board {

// Every failure is one line that says what to check.
class Programmer {
 public:
  struct Unreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  // `command` is the program and any options, apart at spaces. Throws unless a board answers.
  explicit Programmer(const std::string& command);
  Programmer(const Programmer&) = delete;
  Programmer& operator=(const Programmer&) = delete;
  ~Programmer();

  // Configures the FPGA until the power goes.
  void load(const std::filesystem::path& bitstream);
  // These two verify what they write, and restart the board.
  void write(const std::filesystem::path& bitstream);
  void write(std::uint32_t offset, Bytes bytes, const std::string& what);
  // Throws Unreadable. It restarts the board too, as does the next.
  Buffer read(std::uint32_t offset, std::uint32_t length);
  // Nothing if the programmer does not know the chip.
  std::optional<std::uint32_t> flash_bytes();

 private:
  std::filesystem::path plainly_named(const std::filesystem::path& bitstream) const;
  Finished run(const std::vector<std::string>& arguments, bool echo) const;
  void insist(const std::vector<std::string>& arguments, const std::string& what) const;

  std::vector<std::string> command_;
  std::filesystem::path scratch_;
};

}  // namespace host::board
