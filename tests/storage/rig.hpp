// The firmware's store and flash driver on the model of the chip, with a switch for its power.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "drivers/world_flash.hpp"
#include "engine/storage/installer.hpp"
#include "host/world/assemble.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"
#include "sim/pins/flash_chip.hpp"

namespace storage_test {

using namespace engine::storage;
using host::world::Image;
using sim::pins::FlashChip;

// What a world should hold. An empty payload is a removal.
using Contents = std::map<Key, Image>;

Image noise(std::mt19937& random, std::size_t bytes);
Contents merged(Contents world, const Contents& changes);
std::vector<host::world::Record> records_of(const Contents& world);
Image file_of(const Contents& world);
Contents contents_of(const host::world::Reader& world);
// `count` chunks in columns of four, with up to `most_bytes` in each.
Contents some_chunks(std::mt19937& random, int count, std::size_t most_bytes);
Key nth_chunk(int number);

struct PowerCut {};

class Rig {
 public:
  struct Write {
    bool erase;
    std::uint32_t address;
  };

  // The world begins at the chip's start, and is `file` if there is one.
  explicit Rig(std::size_t chip_bytes, const Image& file = {});
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  // A new driver and a new store, with nothing kept but the chip.
  void boot(std::uint32_t most_keys = StoreSizes{}.most_keys);
  Store& store() { return **store_; }
  // Stages, commits and steps until the store is at rest. Returns whether the commit was taken.
  bool save(const Contents& changes);
  bool install(const Image& file);
  // What the store gives for the keys of `wanted`.
  Contents read(const Contents& wanted);
  // For on_write: cuts the power somewhere inside that write, and throws PowerCut.
  [[noreturn]] void cut_power(const Write& write, std::mt19937& random);

  FlashChip chip;
  FlashChip::Time now{};
  std::function<void(const Write&)> on_write;  // called as each program or erase begins

 private:
  struct Bus {
    Rig* rig;
    void select(bool selected) const;
    void send(std::uint8_t byte) const;
    void receive(std::uint32_t count, auto take) const {
      for (; count > 0; --count) take(rig->chip.exchange(0, rig->now));
    }
  };

  Image command_;
  std::optional<flash::WorldFlash<Bus>> flash_;
  std::optional<host::world::OpenStore> store_;
};

}  // namespace storage_test
