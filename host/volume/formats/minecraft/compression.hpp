// The ways in which Minecraft compresses NBT.
#pragma once

#include <cstdint>
#include <memory>

#include "host/volume/geometry.hpp"

struct libdeflate_decompressor;

namespace volume::minecraft {

// A region stores these numbers.
enum class Compression : std::uint8_t { kGzip = 1, kZlib, kNone, kLz4 };

class Unpacker {
 public:
  // It refuses anything that unpacks to more than `most` bytes.
  explicit Unpacker(std::size_t most);

  // The stream may end before the bytes do. The result is good until the next call.
  Bytes unpack(Compression compression, Bytes packed);

 private:
  Bytes inflate(Compression compression, Bytes packed);
  Bytes unpack_lz4(Bytes packed);
  void grow(std::size_t kept);

  std::size_t most_;
  std::size_t capacity_ = 0;
  std::unique_ptr<std::uint8_t[]> buffer_;
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater_;
};

}  // namespace volume::minecraft
