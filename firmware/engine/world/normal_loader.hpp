// Gives the chunks of the finest ring the normals that are stored with them: docs/design/light.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/list.hpp"
#include "engine/base/number_set.hpp"
#include "engine/render/window.hpp"
#include "engine/storage/store.hpp"
#include "engine/world/extent.hpp"

namespace engine {

class NormalLoader {
  static constexpr std::size_t kPlainBytes = 3 * ChunkData::kCells,
                               kPackedBytes = kPlainBytes + 1024;

 public:
  static constexpr std::size_t kBytes = kPlainBytes + kPackedBytes;  // of the arena, at most

  // The window need not have been made yet. If the raycaster has no normals, it does nothing.
  NormalLoader(Arena& arena, storage::Store& store, Window& window, const Fitted& fitted);

  // With no chunk present: the number of the world's attribute, and its dimension.
  void restart(std::optional<std::uint8_t> attribute, int w);
  // At any time, for a stored chunk that has come into the window.
  void admit(const ChunkAddress& address);
  // Both only between frames.
  void evict(const ChunkAddress& address) {
    if (attribute_ && address.ring == 0) take_away(address);
  }
  void publish();

  // At any time. One step in each chunk is a long one. False if there is none that it can do now.
  bool step(const Extent& ring, bool may_take_long);
  bool settled() const { return waiting_.empty() && !address_ && finished_.empty(); }

 private:
  struct Finished {
    ChunkAddress address;
    std::uint32_t* page;
  };

  void take_away(const ChunkAddress& address);
  void convert_layer();
  void drop_work();

  storage::Store& store_;
  Window& window_;
  std::span<std::uint8_t> packed_, plain_;
  std::optional<std::uint8_t> attribute_;
  int w_ = 0;
  NumberSet<Window::kSlotsPerRing> waiting_;
  List<Finished, 16> finished_;

  // The work under way.
  std::optional<ChunkAddress> address_;
  std::optional<storage::Reading> reading_;
  bool is_read_ = false;
  std::uint32_t* page_ = nullptr;
  int layers_done_ = 0;
};

}  // namespace engine
