// The named, typed values that a volume's cells may carry.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace volume {

// World files and the C API use these numbers.
enum class Number : std::uint8_t {
  kUnsigned,
  kSigned,
  kUnorm,  // from 0 to 1
  kSnorm,  // from -1 to 1
  kFloat,  // of 32 bits
};

using Value = std::array<double, 4>;

// A region's values are packed cell after cell with no gaps, the lowest bit first.
struct AttributeType {
  Number number = Number::kUnsigned;
  std::uint8_t bits = 0;  // in each component, 1 to 32
  std::uint8_t components = 1;

  friend bool operator==(const AttributeType&, const AttributeType&) = default;

  bool valid() const;
  std::size_t region_bytes() const;
  // Such as "unorm8x3".
  std::string text() const;

  Value get(std::span<const std::uint8_t> region, int cell) const;
  // Stores the nearest value that the type has, so any type converts to any other.
  void put(std::span<std::uint8_t> region, int cell, const Value& value) const;
};

struct Attribute {
  std::string name;
  AttributeType type;
};

// Every volume knows these two, by these numbers.
inline constexpr int kMaterial = 0;  // a Block
inline constexpr int kCustom = 1;    // a CustomCell
inline constexpr int kFirstOwnAttribute = 2;

inline const Attribute kAlbedo{"albedo", {Number::kUnorm, 8, 3}};  // sRGB
inline const Attribute kNormal{"normal", {Number::kSnorm, 8, 3}};
inline const Attribute kSeed{"seed", {Number::kUnsigned, 4, 1}};  // a place in kPlants, plus one

}  // namespace volume
