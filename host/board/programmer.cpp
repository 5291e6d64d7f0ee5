#include "host/board/programmer.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <system_error>

#include "host/files.hpp"

namespace host::board {
namespace {

using std::filesystem::path;

bool says(const Finished& finished, const char* words) {
  return finished.output.find(words) != std::string::npos;
}

const char* advice(const Finished& finished) {
  if (says(finished, "device not found")) {
    return "Check that the cable is in the socket marked US1, if it is a ULX3S, and that it "
           "carries data, not only power";
  }
  if (says(finished, "cannot find board")) {
    return "It does not know this kind of board: the Tang Nano 20K needs version 0.11 or later";
  }
  if (says(finished, "unable to open ftdi")) {
    return "Check that you may use the USB device, and that no terminal has the board's serial "
           "port";
  }
  if (says(finished, "mismatch between")) {
    return "The bitstream is for another size of FPGA: read the size off the chip, and give "
           "BOARD=ulx3s-12f, ulx3s-25f, ulx3s-45f or ulx3s-85f";
  }
  if (says(finished, "block protection is set")) {
    return "The flash is write-protected: add --unprotect-flash to the programmer's options";
  }
  return "Check the cable, and close any terminal on the board's serial port";
}

}  // namespace

Programmer::Programmer(const std::string& command) {
  std::istringstream words(command);
  command_.assign(std::istream_iterator<std::string>(words), {});
  if (command_.empty()) throw std::runtime_error("the programmer's name is empty");
  const Finished found = run({"--detect"}, false);
  if (!found.succeeded) {
    throw std::runtime_error(fmt::format("{} finds no board. {}. 'voxbeam doctor' checks the rest",
                                         command_.front(), advice(found)));
  }
  std::string folder = std::filesystem::temp_directory_path() / "voxbeam-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), folder);
  }
  scratch_ = folder;
}

Programmer::~Programmer() {
  std::error_code ignored;
  remove_all(scratch_, ignored);
}

void Programmer::load(const path& bitstream) { insist({bitstream}, bitstream); }

void Programmer::write(const path& bitstream) { insist({"-f", "--verify", bitstream}, bitstream); }

void Programmer::write(std::uint32_t offset, Bytes bytes, const std::string& what) {
  const path name = scratch_ / fmt::format("{:06x}.bin", offset);
  OutputFile file(name);
  file.stage({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  file.commit();
  insist({"-f", "--verify", "-o", fmt::format("{:#x}", offset), name}, what);
}

// It names the chip whenever it reads: "Detected: ISSI IS25LP032 64 sectors size: 32Mb".
std::optional<std::uint32_t> Programmer::flash_bytes() {
  constexpr std::string_view kLabel = "sectors size: ";
  constexpr std::uint32_t kBytesPerMegabit = 1 << 17;
  const std::string output =
      run({"--dump-flash", "--file-size", "256", scratch_ / "first-page.bin"}, false).output;
  const std::size_t at = output.find(kLabel);
  std::uint32_t megabits = 0;
  if (at != std::string::npos) std::istringstream(output.substr(at + kLabel.size())) >> megabits;
  return megabits == 0 ? std::nullopt : std::optional(megabits * kBytesPerMegabit);
}

Finished Programmer::run(const std::vector<std::string>& arguments, bool echo) const {
  std::vector<std::string> words = command_;
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::optional<Finished> finished = run_program(words, echo);
  if (finished) return std::move(*finished);
  throw std::runtime_error(command_.front() + " is not installed; Debian calls it openfpgaloader");
}

void Programmer::insist(const std::vector<std::string>& arguments, const std::string& what) const {
  fmt::print(stderr, "Writing {}\n", what);
  const Finished finished = run(arguments, true);
  if (!finished.succeeded || says(finished, "Verification failed")) {
    throw std::runtime_error(
        fmt::format("{}: {} could not write it. {}", what, command_.front(), advice(finished)));
  }
}

}  // namespace host::board
