// Edits that wait for their answers, and worlds to make them in.
#pragma once

#include <memory>

#include "tests/engine/world.hpp"

namespace test {

inline constexpr engine::Fitted kPlain{.effects = 0, .rings = engine::kStoredRings};

// Runs the manager as the game does, with a frame between any two steps.
class Builder {
 public:
  Builder(FlashBytes flash, const Outlook& first_outlook, bool effects = true,
          std::size_t bytes = World::kUsualBytes)
      : Builder(std::move(flash), first_outlook, effects ? engine::Fitted{} : kPlain, bytes) {}
  Builder(FlashBytes flash, const Outlook& first_outlook, const engine::Fitted& fitted,
          std::size_t bytes)
      : world(std::make_unique<World>(bytes, std::move(flash), fitted)),
        manager(world->manager),
        outlook(first_outlook) {
    world->follow(outlook);
  }

  void step() {
    world->step();
    world->follow(outlook);
  }
  engine::Contents get(engine::Int3 at) {
    for (;; step()) {
      if (const auto contents = manager.get(at)) return *contents;
    }
  }
  engine::EditResult set(engine::Int3 at, const engine::Contents& contents) {
    for (;; step()) {
      const engine::EditResult result = manager.set(at, contents);
      if (result != engine::EditResult::kNotYet) return result;
    }
  }
  // The blocks from `low` to `high`.
  void fill(engine::Int3 low, engine::Int3 high, const engine::Contents& contents) {
    for (engine::Int3 at = low; at.y <= high.y; ++at.y) {
      for (at.z = low.z; at.z <= high.z; ++at.z) {
        for (at.x = low.x; at.x <= high.x; ++at.x) set(at, contents);
      }
    }
  }
  // Returns the flash as it then is.
  FlashBytes save() {
    for (manager.save(); manager.saver().busy();) step();
    return world->flash_bytes;
  }
  void settle() { world->settle(outlook); }

  // The block type that the raycaster finds in the cell of a ring that holds this block.
  engine::Block shown(engine::Int3 at, int ring = 0) const {
    const auto within = [ring](int block) { return block >> ring & 15; };
    return world->reader().cell(engine::ChunkAddress::holding(at, ring),
                                {within(at.x), within(at.y), within(at.z)}) >>
           2;
  }

  std::unique_ptr<World> world;
  engine::World& manager;
  Outlook outlook;
};

// A flash with these settings, and whatever else `stage` gives the store.
FlashBytes flash_with(const engine::WorldSettings& settings, auto stage,
                      std::size_t bytes = 1 << 20) {
  using namespace engine::storage;
  FlashBytes contents = blank_flash(bytes), ram(Store::arena_bytes() + 1024);
  MemoryFlash flash(contents);
  engine::Arena arena(ram, 0);
  const auto store = std::make_unique<Store>(flash, arena);
  const auto buffer = std::make_unique<PayloadBuffer>();
  store->open();
  store->start_new_world();
  const auto put = [&](const Key& key, const auto& record) {
    if constexpr (requires { encode(record, *buffer); }) {
      store->stage(key, encode(record, *buffer));
    } else {
      store->stage(key, pack(record, *buffer));
    }
    for (store->commit(); store->save_state() == SaveState::kSaving;) store->step();
  };
  put(Key::settings(), settings);
  stage(put);
  return contents;
}
inline FlashBytes flash_with(const engine::WorldSettings& settings) {
  return flash_with(settings, [](auto) {});
}
inline FlashBytes empty_space() {
  return flash_with(engine::WorldSettings::empty_space(), [](auto) {}, 4 << 20);
}

}  // namespace test
