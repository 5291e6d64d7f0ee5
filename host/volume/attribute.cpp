#include "host/volume/attribute.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "host/volume/geometry.hpp"

namespace volume {
namespace {

// The bytes that one component touches, and its bits within them.
struct Field {
  std::size_t first, length;
  unsigned shift;
  std::uint64_t mask;

  Field(const AttributeType& type, int cell, int component)
      : mask((std::uint64_t{1} << type.bits) - 1) {
    const std::size_t bit = (std::size_t{type.components} * cell + component) * type.bits;
    first = bit / 8;
    shift = bit % 8;
    length = (shift + type.bits + 7) / 8;
  }
  std::uint64_t word_in(Bytes region) const {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < length; ++i) word |= std::uint64_t{region[first + i]} << 8 * i;
    return word;
  }
};

bool has_sign(Number number) { return number == Number::kSigned || number == Number::kSnorm; }

double greatest_integer(const AttributeType& type) {
  return static_cast<double>((std::uint64_t{1} << (type.bits - has_sign(type.number))) - 1);
}

// The integer that stands for 1.
double unit(const AttributeType& type) {
  return type.number == Number::kUnorm || type.number == Number::kSnorm ? greatest_integer(type)
                                                                        : 1;
}

}  // namespace

bool AttributeType::valid() const {
  const int fewest = number == Number::kFloat ? 32 : has_sign(number) ? 2 : 1;
  return number <= Number::kFloat && bits >= fewest && bits <= 32 && components >= 1 &&
         components <= Value().size();
}

std::size_t AttributeType::region_bytes() const {
  return std::size_t{kCells} / 8 * bits * components;
}

std::string AttributeType::text() const {
  constexpr std::array kNames{"uint", "int", "unorm", "snorm", "float"};
  return fmt::format("{}{}x{}", kNames.at(static_cast<std::size_t>(number)), bits, components);
}

Value AttributeType::get(Bytes region, int cell) const {
  Value value{};
  for (int component = 0; component < components; ++component) {
    const Field field(*this, cell, component);
    const std::uint64_t raw = field.word_in(region) >> field.shift & field.mask;
    const bool negative = has_sign(number) && raw >> (bits - 1) != 0;
    const auto integer = static_cast<std::int64_t>(negative ? raw | ~field.mask : raw);
    value[component] = number == Number::kFloat
                           ? std::bit_cast<float>(static_cast<std::uint32_t>(raw))
                           : static_cast<double>(integer) / unit(*this);
  }
  return value;
}

void AttributeType::put(std::span<std::uint8_t> region, int cell, const Value& value) const {
  const double top = greatest_integer(*this);
  const double bottom = number == Number::kSigned ? -top - 1 : has_sign(number) ? -top : 0;
  for (int component = 0; component < components; ++component) {
    const double wanted = value[component];
    std::uint64_t raw = 0;
    if (number == Number::kFloat) {
      raw = std::bit_cast<std::uint32_t>(static_cast<float>(wanted));
    } else if (!std::isnan(wanted)) {
      raw = std::llround(std::clamp(wanted * unit(*this), bottom, top));
    }
    const Field field(*this, cell, component);
    const std::uint64_t word =
        (field.word_in(region) & ~(field.mask << field.shift)) | (raw & field.mask) << field.shift;
    for (std::size_t i = 0; i < field.length; ++i) region[field.first + i] = word >> 8 * i;
  }
}

}  // namespace volume
