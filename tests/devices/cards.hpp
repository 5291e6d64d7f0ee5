// Cards as a PC formats, fills and checks them, with dosfstools and mtools.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

#include "engine/storage/disk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace devices_test {

struct Format {
  std::string name;
  std::string size;        // as truncate takes it
  std::string partitions;  // as sfdisk takes them; none leaves the card bare
  std::uint64_t start;     // of the volume, in blocks
  std::string options;     // for mkfs.fat
};
inline const Format kSmallCard{"by mkfs.fat, bare", "80M", "", 0, "-s 1"};

// The files are sparse.
class Card {
 public:
  explicit Card(const Format& format = kSmallCard) : start_(format.start) {
    shell(fmt::format("truncate -s {} {}", format.size, path));
    if (!format.partitions.empty()) shell(fmt::format("printf '{}' | sfdisk -q {}", format.partitions, path));
    shell(fmt::format("mkfs.fat -F 32 --invariant --offset {} {} {}", start_, format.options, path));
  }

  static std::string shell(const std::string& command) {
    const support::Outcome outcome = support::run_command("sh -c \"PATH=$PATH:/sbin:/usr/sbin LC_ALL=C.UTF-8; export LC_ALL; " + command + "\"");
    CAPTURE(command, outcome.output, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }
  // Such as mtool("copy", "a.vxb ::").
  void mtool(const std::string& tool, const std::string& arguments) const {
    shell(fmt::format("m{} -i {}@@{} {}", tool, path, 512 * start_, arguments));
  }
  // Returns the path of a copy on the PC.
  std::string fetch(const std::string& name) const {
    mtool("copy", fmt::format("-n '::{}' {}", name, folder / "fetched.vxb"));
    return folder / "fetched.vxb";
  }
  // fsck.fat must have nothing to mend, and nothing to remark on but a count that is left unknown.
  void require_clean() const {
    std::string volume = path;
    if (start_ != 0) {
      volume = folder / "volume.img";
      shell(fmt::format("dd if={0} of={1} bs=512 skip={2} count=0 2>/dev/null; XX", path, volume, start_));
    }
    const std::string report = shell("fsck.fat -n " + volume + " | grep -v 'summary uninitialized' && fsck.fat -n " + volume + " >/dev/null");
    CAPTURE(report);
    REQUIRE(std::ranges::count(report, '\n') == 2);
  }

  const support::TemporaryFolder folder;
  const std::string path = folder / "card.img";

 private:
  std::uint64_t start_;
};

// An image as the firmware's disk. It calls `after_write` once each block is in the file.
class ImageDisk final : public engine::storage::Disk {
 public:
  explicit ImageDisk(const std::string& path)
      : file_(path, std::ios::in | std::ios::out | std::ios::binary), blocks_(std::filesystem::file_size(path) / kBlockBytes) {}

  void begin_read(std::uint32_t number, Block& block) override {
    if (reaches(number)) file_.read(reinterpret_cast<char*>(block.data()), kBlockBytes);
  }
  void begin_write(std::uint32_t number, const Block& block) override {
    if (!reaches(number)) return;
    file_.write(reinterpret_cast<const char*>(block.data()), kBlockBytes).flush();
    ++writes;
    after_write();
  }
  State poll() override { return failed_ ? State::kFailed : State::kDone; }

  std::function<void()> after_write = [] {};
  unsigned writes = 0;
  unsigned writes_before_cut = UINT_MAX;

 private:
  bool reaches(std::uint32_t number) {
    failed_ = number >= blocks_ || writes >= writes_before_cut;
    file_.seekg(std::streamoff{number} * kBlockBytes);
    return !failed_;
  }

  std::fstream file_;
  std::uint64_t blocks_;
  bool failed_ = false;
};

}  // namespace devices_test
