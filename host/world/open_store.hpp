// The firmware's own Store, on the host and with memory of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/storage/store.hpp"

namespace host::world {

class OpenStore {
 public:
  // The flash must outlive it.
  explicit OpenStore(engine::storage::Flash& flash,
                     std::uint32_t most_keys = engine::storage::StoreSizes{}.most_keys)
      : memory_(engine::storage::Store::arena_bytes({most_keys})),
        arena_(memory_, 0),
        store_(flash, arena_, {most_keys}) {
    store_.open();
  }

  engine::storage::Store& operator*() { return store_; }
  engine::storage::Store* operator->() { return &store_; }

 private:
  std::vector<std::uint8_t> memory_;
  engine::Arena arena_;
  engine::storage::Store store_;
};

}  // namespace host::world
