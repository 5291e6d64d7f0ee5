// Turns messages and saved records into bytes, and back.
//
// A structure's `fields` hands its members to a visitor in the order of their bytes. A member is an
// integer, a bool, an enum, an array or another such structure. Numbers are little endian.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace engine::fields {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they are");

// Calls `leaf` for each integer, bool or enum in `value`.
template <typename T>
void for_each_number(T& value, auto& leaf) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    leaf(value);
  } else if constexpr (requires { value.begin(); }) {
    for (auto& element : value) for_each_number(element, leaf);
  } else {
    value.fields([&leaf](auto&... members) { (for_each_number(members, leaf), ...); });
  }
}

// Returns the part of `out` that it filled. sizeof value is always room enough.
std::span<const std::uint8_t> pack(auto value, std::span<std::uint8_t> out) {
  std::size_t size = 0;
  auto put = [&](const auto& number) {
    std::memcpy(&out[size], &number, sizeof number);
    size += sizeof number;
  };
  for_each_number(value, put);
  return out.first(size);
}

// How well some bytes suit a structure, from best to worst.
enum class Fit : std::uint8_t {
  kExact,  // pack() would give the same bytes
  kLoose,  // whole numbers are missing, bytes are left over, or a bool is above 1
  kCut,    // they end inside a number
};

// Records have hundreds of members between them, so they share this code.
struct Reader {
  std::span<const std::uint8_t> bytes;
  bool is_loose = false, is_cut = false;

  [[gnu::noinline]] bool take(void* number, std::size_t size) {
    if (bytes.size() < size) {
      (bytes.empty() ? is_loose : is_cut) = true;
      return false;
    }
    std::memcpy(number, bytes.data(), size);
    bytes = bytes.subspan(size);
    return true;
  }
  [[gnu::noinline]] void operator()(bool& flag) {
    std::uint8_t byte = 0;
    if (take(&byte, 1)) flag = byte != 0;
    is_loose = is_loose || byte > 1;
  }
  void operator()(auto& number) { take(&number, sizeof number); }
};

// Members that the bytes do not reach keep the values that they had.
Fit read(std::span<const std::uint8_t> bytes, auto& value) {
  Reader reader{bytes};
  for_each_number(value, reader);
  if (reader.is_cut) return Fit::kCut;
  return reader.is_loose || !reader.bytes.empty() ? Fit::kLoose : Fit::kExact;
}

}  // namespace engine::fields
