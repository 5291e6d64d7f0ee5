// The payloads of a world's small records.
//
// engine/base/fields.hpp gives their bytes. A later release may add members at the end: bytes left
// over are ignored, and members that a shorter record lacks keep the values that they had.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine/base/camera.hpp"
#include "engine/base/fields.hpp"
#include "engine/content/content.hpp"
#include "engine/storage/codec.hpp"

namespace engine::storage {

// Stored as its length and that many bytes of UTF-8.
class Name {
 public:
  static constexpr std::size_t kLongest = 255;

  constexpr Name() = default;
  // Cuts a longer text short.
  constexpr Name(std::string_view text) : size_(std::min(text.size(), kLongest)) {
    std::copy_n(text.begin(), size_, text_.begin());
  }
  constexpr std::string_view text() const { return {text_.data(), size_}; }

  friend bool operator==(const Name& a, const Name& b) { return a.text() == b.text(); }
  void fields(auto&& visit) {
    visit(size_);
    for (unsigned i = 0; i < size_; ++i) visit(text_[i]);
  }

 private:
  std::uint8_t size_ = 0;
  std::array<char, kLongest> text_{};
};

// Kind::kBlockType.
struct NamedBlockType {
  BlockType type;
  Name name;

  friend bool operator==(const NamedBlockType&, const NamedBlockType&) = default;
  void fields(auto&& visit) {
    visit(type.substance, type.emissive, type.top, type.side);
    for (Share& share : type.mix) visit(share.material, share.weight);
    visit(name);
  }
  bool valid() const {
    const auto known = [](Share share) { return static_cast<int>(share.material) < kMaterials; };
    return type.substance <= Substance::kGlass && std::ranges::all_of(type.mix, known);
  }
};

// Kind::kStart and Kind::kPlayer.
struct Place {
  Camera camera;
  bool above_surface = false;  // y counts from the top of the highest block at (x, z)
  std::uint16_t w = 0;

  friend bool operator==(const Place&, const Place&) = default;
  void fields(auto&& visit) {
    auto& [x, y, z] = camera.position;
    visit(x, y, z, camera.yaw, camera.pitch, above_surface, w);
  }
};

// Kind::kModelBounds: the blocks from `low` up to but not including `high`.
struct ModelBounds {
  Int3 low;
  Int3 high;

  void fields(auto&& visit) { visit(low.x, low.y, low.z, high.x, high.y, high.z); }
  bool valid() const {
    const auto in_order = [](int from, int to) {
      return -kWorldReach <= from && from < to && to <= kWorldReach + 1;
    };
    return in_order(low.x, high.x) && in_order(low.y, high.y) && in_order(low.z, high.z);
  }
};

// Kind::kAttributeName, as far as the game reads it.
struct AttributeName {
  std::uint8_t number = 0, bits = 0, components = 0;
  Name name;

  void fields(auto&& visit) { visit(number, bits, components, name); }
  // Three signed fractions of 8 bits.
  bool is_normal() const {
    return name.text() == "normal" && number == 3 && bits == 8 && components == 3;
  }
};

using fields::pack;

// False if the bytes end inside a number, or the record has a valid() and fails it.
bool unpack(Bytes bytes, auto& record) {
  const bool whole = fields::read(bytes, record) != fields::Fit::kCut;
  if constexpr (requires { record.valid(); }) return whole && record.valid();
  return whole;
}

}  // namespace engine::storage
