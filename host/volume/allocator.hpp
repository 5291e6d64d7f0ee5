// Where a volume's memory comes from. The code that fills a volume sees only Buffers.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace volume {

class Allocator;

// Bytes that start as zeros, on a 16-byte line, and go back to their allocator in the end.
using Buffer = std::unique_ptr<std::uint8_t[], struct Recycler>;
struct Recycler {
  Allocator* allocator = nullptr;
  std::size_t size = 0;
  void operator()(std::uint8_t* bytes) const;
};

template <typename T = std::uint8_t>
std::span<T> view(const Buffer& buffer) {
  return {reinterpret_cast<T*>(buffer.get()), buffer ? buffer.get_deleter().size / sizeof(T) : 0};
}

// It hands out again what it was given back, and must outlive its Buffers.
class Allocator {
 public:
  // "heap"; "mapped", an unnamed file in TMPDIR; or "device", an image of the board's SDRAM.
  // Throws std::invalid_argument for any other name.
  static std::unique_ptr<Allocator> named(std::string_view name);
  virtual ~Allocator() = default;

  Buffer take(std::size_t size);
  Buffer copy(std::span<const std::uint8_t> bytes);
  // Where the raycaster would find these bytes, if they are the device's.
  virtual std::optional<std::uint32_t> bus_address(const void* /*bytes*/) const { return {}; }

 protected:
  // Zeros that last as long as the allocator. `size` is whole lines.
  virtual std::uint8_t* fresh(std::size_t size) = 0;

 private:
  friend Recycler;
  std::map<std::size_t, std::vector<std::uint8_t*>> spare_;  // by size
};

}  // namespace volume
