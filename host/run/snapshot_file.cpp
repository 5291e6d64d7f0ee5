#include "host/run/snapshot_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <concepts>
#include <cstring>
#include <stdexcept>

#include "gen/regs.hpp"
#include "host/support/files.hpp"

namespace host {
namespace {

constexpr std::string_view kHeading = "voxbeam snapshot 1\n";
constexpr std::size_t kMostBytes = 2 * regs::ram::kSize + sim::pins::FlashChip::kLargestSize;
constexpr std::size_t kBestRatio = 1032;  // of zlib

// The file's layout. Numbers are little-endian, and a sequence begins with its length.
void visit_fields(SavedRun& run, auto& visit) {
  sim::Snapshot& machine = run.machine;
  visit.number(run.conversation.seed);
  visit.number(run.conversation.sequence);
  visit.number(machine.pc);
  for (std::uint32_t& x : machine.x) visit.number(x);
  for (std::uint32_t& csr : machine.csrs) visit.number(csr);
  visit.length(machine.devices);
  for (auto& [address, bytes, value] : machine.devices) {
    visit.number(address);
    visit.number(bytes);
    visit.number(value);
  }
  visit.bytes(machine.uart_received);
  visit.bytes(machine.serial.to_machine);
  visit.bytes(machine.serial.from_machine);
  visit.bytes(machine.ram);
  visit.bytes(machine.flash);
}

struct Writer {
  std::string plain;

  void number(std::integral auto value) {
    plain.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void length(const auto& sequence) { number(static_cast<std::uint32_t>(sequence.size())); }
  void bytes(const auto& sequence) {
    length(sequence);
    plain.append(sequence.begin(), sequence.end());
  }
};

// Throws std::invalid_argument.
struct Reader {
  std::string_view rest;

  std::string_view take(std::size_t size) {
    if (size > rest.size()) throw std::invalid_argument("the snapshot is damaged");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }
  void number(std::integral auto& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void length(auto& sequence) {
    std::uint32_t size = 0;
    number(size);
    Reader(*this).take(size * sizeof sequence.front());
    sequence.resize(size);
  }
  void bytes(auto& sequence) {
    length(sequence);
    std::ranges::copy(take(sequence.size()), sequence.begin());
  }
};

std::string inflate_all(std::string_view packed) {
  std::uint32_t size = 0;
  Reader reader{packed};
  reader.number(size);
  std::string plain(std::min<std::size_t>({size, kMostBytes, kBestRatio * packed.size()}), '\0');
  uLongf got = plain.size();
  const int result =
      uncompress(reinterpret_cast<Bytef*>(plain.data()), &got,
                 reinterpret_cast<const Bytef*>(reader.rest.data()), reader.rest.size());
  if (result != Z_OK || got != size) {
    throw std::invalid_argument("the snapshot is damaged or cut short");
  }
  return plain;
}

void check_devices(const sim::Snapshot& snapshot) {
  auto device = snapshot.devices.begin();
  bool same = true;
  for (const regs::Register& entry : regs::kRegisters) {
    for (unsigned index = 0; same && entry.saved && index < entry.count; ++index) {
      same = device != snapshot.devices.end() && device->bytes == entry.bytes &&
             device++->address == entry.address + index * entry.bytes;
    }
  }
  if (!same || device != snapshot.devices.end()) {
    throw std::invalid_argument("the snapshot is of a machine with other registers");
  }
}

}  // namespace

std::string encode_snapshot(SavedRun run) {
  Writer body;
  visit_fields(run, body);
  uLongf size = compressBound(body.plain.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(body.plain.data()), body.plain.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::runtime_error("there is not enough memory to pack the snapshot");
  }
  Writer file{std::string(kHeading)};
  file.length(body.plain);
  return file.plain.append(packed, 0, size);
}

SavedRun decode_snapshot(std::string_view bytes, std::string_view name) try {
  if (!bytes.starts_with(kHeading)) {
    throw std::invalid_argument("not a snapshot from this version of voxbeam");
  }
  const std::string plain = inflate_all(bytes.substr(kHeading.size()));
  SavedRun run;
  Reader reader{plain};
  visit_fields(run, reader);
  check_devices(run.machine);
  return run;
} catch (const std::invalid_argument& error) {
  throw std::runtime_error(fmt::format("{}: {}", name, error.what()));
}

SavedRun read_snapshot(const std::filesystem::path& path) {
  return decode_snapshot(read_file(path), path.string());
}

}  // namespace host
