// Cards as a PC formats, fills and checks them, with dosfstools and mtools.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <string>

#include "engine/storage/disk.hpp"
#include "sim/pins/sd_card.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace devices_test {

inline std::string shell(const std::string& command) {
  const support::Outcome outcome =
      support::run_command("env PATH=$PATH:/sbin:/usr/sbin LC_ALL=C.UTF-8 " + command);
  CAPTURE(command, outcome.output, outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

struct Format {
  std::string name;
  std::uint64_t megabytes = 80;
  std::string options = "-s 1";  // for mkfs.fat
  std::string partitions{};      // as sfdisk takes them; none leaves the card bare
  std::uint64_t start = 0;       // of the volume, in blocks
};

// The volume is a sparse file apart from the blocks before it, since fsck.fat takes no offset.
class Card final : public sim::pins::CardMedium {
 public:
  explicit Card(const Format& format = {}) : start_(format.start), blocks_(format.megabytes << 11) {
    shell(fmt::format("truncate -s {} {}", 512 * blocks_, volume));
    shell(fmt::format("mkfs.fat -F 32 --invariant {} {}", format.options, volume));
    shell(fmt::format("truncate -s {} {}", 512 * (blocks() + kSpareBlocks), folder / "table"));
    if (start_ == 0) return;
    std::ofstream(folder / "partitions") << format.partitions << '\n';
    shell(fmt::format("sfdisk -q {} <{}", folder / "table", folder / "partitions"));
  }

  std::uint64_t blocks() const override { return start_ + blocks_; }
  void read(std::uint64_t number, sim::pins::CardBlock& block) override {
    open_at(number).read(reinterpret_cast<char*>(block.data()), std::ssize(block));
  }
  void write(std::uint64_t number, const sim::pins::CardBlock& block) override {
    if (number < start_) FAIL("a block outside the volume was written");
    open_at(number).write(reinterpret_cast<const char*>(block.data()), std::ssize(block)).flush();
    ++writes;
    after_write();
  }

  // Such as mtool("copy", "a.vxb ::").
  std::string mtool(const std::string& tool, const std::string& arguments) const {
    return shell(fmt::format("m{} -i {} {}", tool, volume, arguments));
  }
  void put(const std::string& path, const std::string& name) const {
    mtool("copy", fmt::format("{} '::{}'", path, name));
  }
  // Returns the path of a copy on the PC.
  std::string fetch(const std::string& name) const {
    mtool("copy", fmt::format("-n '::{}' {}", name, folder / "fetched.vxb"));
    return folder / "fetched.vxb";
  }
  // fsck.fat must have nothing to mend, and nothing to remark on but a count that is left unknown.
  void require_clean() const {
    const std::string report = shell("fsck.fat -n " + volume);
    CAPTURE(report, writes);
    REQUIRE(std::ranges::count(report, '\n') ==
            (report.find("uninitialized") == std::string::npos ? 2 : 3));
  }

  const support::ScratchDirectory folder;
  const std::string volume = folder / "volume";
  unsigned writes = 0;
  std::function<void()> after_write = [] {};

 private:
  static constexpr std::uint64_t kSpareBlocks = 4096;  // for a GUID table's second copy

  // Each seek drops what the stream had read, so it sees what the tools have written.
  std::fstream& open_at(std::uint64_t number) {
    std::fstream& file = number < start_ ? table_ : volume_;
    if (!file.is_open()) file.open(number < start_ ? folder / "table" : volume);
    file.seekg(static_cast<std::streamoff>(512 * (number < start_ ? number : number - start_)));
    return file;
  }

  std::uint64_t start_, blocks_;
  std::fstream table_, volume_;
};

// A card as the engine's disk, with no wires between.
class BareDisk final : public engine::storage::Disk {
 public:
  explicit BareDisk(sim::pins::CardMedium& card) : card_(card) {}

  void begin_read(std::uint32_t number, Block& block) override {
    if (reaches(number)) card_.read(number, block);
  }
  void begin_write(std::uint32_t number, const Block& block) override {
    if (!reaches(number)) return;
    card_.write(number, block);
    --writes_before_cut;
  }
  State poll() override { return failed_ ? State::kFailed : State::kDone; }

  unsigned writes_before_cut = UINT_MAX;

 private:
  bool reaches(std::uint32_t number) {
    failed_ = number >= card_.blocks() || writes_before_cut == 0;
    return !failed_;
  }

  sim::pins::CardMedium& card_;
  bool failed_ = false;
};

// Keeps what is written to itself.
class Overlay final : public sim::pins::CardMedium {
 public:
  explicit Overlay(sim::pins::CardMedium& card) : card_(card) {}

  std::uint64_t blocks() const override { return card_.blocks(); }
  void read(std::uint64_t number, sim::pins::CardBlock& block) override {
    if (written.contains(number)) {
      block = written[number];
    } else {
      card_.read(number, block);
    }
  }
  void write(std::uint64_t number, const sim::pins::CardBlock& block) override {
    written[number] = block;
  }

  std::map<std::uint64_t, sim::pins::CardBlock> written;

 private:
  sim::pins::CardMedium& card_;
};

// A world of natural terrain, as `voxbeam new` makes it.
inline std::string new_world(const support::ScratchDirectory& folder,
                             const std::string& options = "--seed 9") {
  const std::string path = folder / "new.vxb";
  std::filesystem::remove(path);
  shell(fmt::format("build/bin/voxbeam new {} {}", options, path));
  return path;
}

}  // namespace devices_test
