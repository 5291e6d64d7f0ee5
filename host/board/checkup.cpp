#include "host/board/checkup.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <sstream>
#include <utility>

#include "host/board/rom.hpp"
#include "host/board/subprocess.hpp"
#include "host/board/usb.hpp"

namespace host::board {
namespace {

using std::filesystem::path;
using Verdict = Finding::Verdict;
using Version = std::pair<int, int>;

struct Tool {
  const char* program;
  const char* flag;  // that makes it print its version
  const char* least;
  const char* package;
  const char* purpose;
  int debian = 12;  // the first release whose package is new enough
};

constexpr std::array kTools = {
    Tool{"make", "--version", "4.3", "make", "building"},
    Tool{"g++", "-dumpfullversion", "12.1", "g++", "building"},
    Tool{"python3", "--version", "3.11", "python3-venv", "building"},
    Tool{"verilator", "--version", "5.006", "verilator", "building"},
    Tool{"riscv64-unknown-elf-g++", "-dumpfullversion", "12.1", "gcc-riscv64-unknown-elf",
         "building firmware"},
    Tool{"openFPGALoader", "-V", "0.10", "openfpgaloader", "flashing a board"},
};

constexpr Tool kTangLoader{"openFPGALoader", "-V", "0.11", "openfpgaloader", "a Tang Nano 20K", 13};

// The first digits and dots.
std::string version_in(const std::string& text) {
  const std::size_t start = text.find_first_of("0123456789");
  if (start == std::string::npos) return {};
  return text.substr(start, text.find_first_not_of("0123456789.", start) - start);
}

Version parse(const std::string& version) {
  Version parts;
  char dot = 0;
  std::istringstream(version) >> parts.first >> dot >> parts.second;
  return parts;
}

Finding check(const Tool& tool) {
  const auto finished = run_program({tool.program, tool.flag});
  if (!finished) {
    return {Verdict::kBad, tool.program,
            fmt::format("not installed, and {} needs it", tool.purpose),
            fmt::format("sudo apt-get install {}", tool.package)};
  }
  const std::string version = version_in(finished->output);
  if (parse(version) >= parse(tool.least)) return {Verdict::kGood, tool.program, version};
  return {
      Verdict::kBad, tool.program,
      fmt::format("version '{}', and {} needs {}", version, tool.purpose, tool.least),
      fmt::format("install a newer one; Debian {}'s {} is new enough", tool.debian, tool.package)};
}

Finding check_access(const std::string& subject, const path& device) {
  if (access(device.c_str(), R_OK | W_OK) == 0) return {Verdict::kGood, subject, device};
  struct stat status{};
  if (stat(device.c_str(), &status) != 0) {
    return {Verdict::kBad, subject, device.string() + " is missing",
            "in a container or a virtual machine, pass the device through"};
  }
  const group* const owner = getgrgid(status.st_gid);
  const bool group_helps =
      owner != nullptr && status.st_gid != 0 && (status.st_mode & S_IWGRP) != 0;
  return {Verdict::kBad, subject, "you may not use " + device.string(),
          group_helps ? fmt::format("sudo usermod -aG {} $USER, then log in again", owner->gr_name)
                      : "install openFPGALoader's udev rule, 99-openfpgaloader.rules, in "
                        "/etc/udev/rules.d, then plug the board in again"};
}

}  // namespace

std::vector<Finding> check_tools() {
  std::vector<Finding> findings;
  findings.reserve(kTools.size());
  for (const Tool& tool : kTools) findings.push_back(check(tool));
  return findings;
}

std::vector<Finding> check_usb(const path& root) {
  std::vector<Finding> findings;
  for (const UsbBoard& board : usb_boards(root)) {
    const bool is_tang = board.kind == UsbBoard::Kind::kTang;
    findings.push_back({Verdict::kGood, "board", (is_tang ? "Sipeed's " : "") + board.product});
    if (is_tang) findings.push_back(check(kTangLoader));
    findings.push_back(check_access("USB access", board.device));
    findings.push_back(board.port
                           ? check_access("serial port", *board.port)
                           : Finding{Verdict::kBad, "serial port", "no driver has the board",
                                     "plug it in again; if that fails, sudo modprobe ftdi_sio"});
  }
  if (findings.empty()) {
    findings.push_back(
        {Verdict::kNote, "board", "no ULX3S or Tang Nano is plugged in",
         "use a cable that carries data, and a ULX3S's socket marked US1; 'voxbeam serve' "
         "stands in for a board"});
  }
  return findings;
}

Finding check_board(const path& port, double timeout) {
  try {
    Link link(port, timeout);
    const engine::service::Identity identity = identify(link);
    if (identity.in_rom == 0) return {Verdict::kGood, "link", "the game answers"};
    if (identity.failure == engine::service::BootFailure::kNone) {
      return {Verdict::kGood, "link", "the boot ROM answers"};
    }
    if (identity.flash_bytes == 0) {
      return {Verdict::kBad, "link", "the boot ROM answers, and the flash chip does not",
              "'voxbeam upload --ram' plays without it"};
    }
    return {Verdict::kBad, "link", "the boot ROM answers, and has no good firmware",
            "run 'voxbeam upload' with the same --board"};
  } catch (const std::runtime_error& error) {
    return {Verdict::kBad, "link", error.what(), "'make flash' writes all that a board needs"};
  }
}

}  // namespace host::board
