// A file or folder that is to be read, and a safe way through its bytes.
#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "host/volume/geometry.hpp"
#include "host/volume/refusal.hpp"

namespace volume {

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

struct File {
  std::string path;
  bool folder = false;
  Bytes bytes;
  std::shared_ptr<const void> owner;  // of the bytes
  // What Minecraft's formats have unpacked it to, so that they do it once between them.
  mutable std::shared_ptr<const void> unpacked;

  // Maps it. Throws std::runtime_error("PATH: the cause").
  static std::shared_ptr<const File> open(const std::string& path);

  std::string_view text() const { return as_text(bytes); }
  // The path of a file that this one refers to.
  std::string beside(std::string_view name) const;
};

// Such as ".vox", in lower case; or empty.
std::string extension_of(std::string_view path);
std::string_view last_name_of(std::string_view path);
// The second file that is written with this one, if there is any: an OBJ file's materials.
std::optional<std::string> companion_of(const std::string& path);
bool is_file(const std::string& path);

// Appends numbers as they lie in memory, which is little endian.
void put_little(std::string& bytes, auto... numbers) {
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

// Takes things from the front of some bytes, and refuses to pass their end.
class Cursor {
 public:
  explicit Cursor(Bytes bytes) : rest_(bytes) {}

  Bytes rest() const { return rest_; }
  bool done() const { return rest_.empty(); }

  Bytes take(std::uint64_t count) {
    if (count > rest_.size()) ran_out(count);
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  std::uint8_t byte() { return take(1)[0]; }
  template <typename T>
  T little() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  template <typename T>
  T big() {
    const std::uint64_t bits = little<std::make_unsigned_t<T>>();
    return static_cast<T>(__builtin_bswap64(bits) >> (64 - 8 * sizeof(T)));
  }

 private:
  [[noreturn]] void ran_out(std::uint64_t wanted) const;

  Bytes rest_;
};

}  // namespace volume
