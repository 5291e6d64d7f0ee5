#include "host/board/programmer.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <system_error>

#include "host/support/files.hpp"
#include "host/support/printable.hpp"

namespace host::board {
namespace {

using std::filesystem::path;

bool says(const Finished& finished, const char* words) {
  return finished.output.find(words) != std::string::npos;
}

// It ends with success after a Gowin chip has refused its bitstream, so its words count too.
bool failed(const Finished& finished) {
  std::istringstream lines(finished.output);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with("FAIL") || line.ends_with("Fail") || line.ends_with("timeout")) return true;
  }
  return !finished.succeeded;
}

// Such a chip reads as all ones, which the programmer may take for its protection bits.
bool flash_is_silent(const Finished& finished) {
  return says(finished, "Read ID failed") || says(finished, "Jedec ID          : ff");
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
  if (flash_is_silent(finished)) {
    return "The flash chip does not answer, as after an interrupted write; it is not protected. "
           "Plug the board in again, holding S2 if it is a Tang Nano, and repeat this";
  }
  if (says(finished, "block protection is set")) {
    return "The flash is write-protected, as a ULX3S's DFU bootloader leaves its first 2 MiB. "
           "Going on erases that bootloader, so the socket US2 will no longer program the board. "
           "To do so, hold fire 2 from plugging in until the writing begins. With no such "
           "bootloader, add --unprotect-flash to the programmer's options";
  }
  if (says(finished, "dump flash not supported")) {
    return "Reading a Tang Nano's flash needs version 0.12 or later";
  }
  if (finished.succeeded && says(finished, "SRAM")) {
    return "The FPGA has not started. A Tang Nano's USB chip does that with its firmware "
           "2024122312, which Sipeed has an update for";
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

void Programmer::load(const path& bitstream) { insist({plainly_named(bitstream)}, bitstream); }

void Programmer::write(const path& bitstream) {
  insist({"-f", "--verify", plainly_named(bitstream)}, bitstream);
}

// For a Gowin chip, version 0.11 takes plain bytes only with --external-flash. Others ignore that.
void Programmer::write(std::uint32_t offset, Bytes bytes, const std::string& what) {
  const path name = scratch_ / fmt::format("{:06x}.bin", offset);
  OutputFile file(name);
  file.stage({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  file.commit();
  insist({"-f", "--external-flash", "--verify", "-o", fmt::format("{:#x}", offset), name}, what);
}

// It ends with success whatever became of a dump, so only the file tells.
Buffer Programmer::read(std::uint32_t offset, std::uint32_t length) {
  const path name = scratch_ / "dump.bin";
  remove(name);
  const Finished finished = run({"--dump-flash", "-o", fmt::format("{:#x}", offset), "--file-size",
                                 std::to_string(length), name},
                                false);
  Buffer bytes = peek(name, 0, length);
  if (bytes.size() == length && !flash_is_silent(finished)) return bytes;
  throw Unreadable(
      fmt::format("{} could not read the flash. {}", command_.front(), advice(finished)));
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

// The programmer prints a file's name, and takes one with ".svf" anywhere in it for a script.
path Programmer::plainly_named(const path& bitstream) const {
  path link = (scratch_ / "bitstream").replace_extension(bitstream.extension());
  remove(link);
  create_symlink(absolute(bitstream), link);
  return link;
}

Finished Programmer::run(const std::vector<std::string>& arguments, bool echo) const {
  std::vector<std::string> words = command_;
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::optional<Finished> finished = run_program(words, echo);
  if (finished) return std::move(*finished);
  throw std::runtime_error(command_.front() + " is not installed; Debian calls it openfpgaloader");
}

void Programmer::insist(const std::vector<std::string>& arguments, const std::string& what) const {
  fmt::print(stderr, "Writing {}\n", printable(what));
  const Finished finished = run(arguments, true);
  if (failed(finished)) {
    throw std::runtime_error(
        fmt::format("{}: {} could not write it. {}", what, command_.front(), advice(finished)));
  }
}

}  // namespace host::board
