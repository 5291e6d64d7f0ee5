// Minecraft's tree of named tags. A Tag is a view of checked bytes, which are never copied.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "host/volume/file.hpp"

namespace volume::minecraft {

class Tag {
 public:
  enum Type : std::uint8_t {
    kEnd,
    kByte,
    kShort,
    kInt,
    kLong,
    kFloat,
    kDouble,
    kByteArray,
    kString,
    kList,
    kCompound,
    kIntArray,
    kLongArray,
  };

  // A tag that is missing.
  Tag() = default;
  // Checks the whole tree. Bytes after it are ignored.
  static Tag root(Bytes bytes);
  // The root of a file, compressed or not; missing if it is plainly something else.
  static Tag root(const File& file);

  explicit operator bool() const { return type_ != kEnd; }
  Type type() const { return type_; }
  Bytes payload() const { return payload_; }
  // How many tags it is made of.
  std::uint32_t count() const { return count_; }

  // A compound's member. It is missing if there is none, and so are all members of that.
  Tag operator[](std::string_view name) const;
  // These do nothing for a missing tag.
  void for_each_member(const std::function<void(const Tag&)>& visit) const;
  void for_each_item(const std::function<void(const Tag&)>& visit) const;
  std::string_view name() const { return name_; }

  // These refuse a tag that is missing or has another type.
  std::int64_t integer() const;
  std::string_view text() const;
  Bytes bytes() const;
  Bytes longs() const;  // big-endian, eight bytes each
  // From a list or array of three, or a compound of x, y and z.
  Long3 point() const;

 private:
  Tag(Type type, std::string_view name, Bytes payload)
      : type_(type), name_(name), payload_(payload) {}
  static Tag take(Type type, std::string_view name, Cursor& in);
  static Tag take_member(Cursor& in);
  void index_members(int levels, std::uint32_t& room);
  void expect(bool right, std::string_view kind) const;

  Type type_ = kEnd;
  std::string_view name_;  // an item has its list's
  Bytes payload_;
  std::uint32_t count_ = 0;
  std::shared_ptr<const std::vector<Tag>> members_;  // if they have been indexed
};

// The Bedrock edition's tags are little-endian. Each of these says whether that is all there is.
bool is_little_endian_nbt(Bytes bytes);
bool is_bedrock(const File& file);

// Palette indices of `bits` each in an array of longs, from the low end of each long.
class PackedIndices {
 public:
  // If `padded`, none crosses from one long to the next. Refuses an array too short for `count`.
  PackedIndices(Bytes longs, unsigned bits, bool padded, double count);

  std::uint32_t next() {
    std::uint64_t index = word_;
    if (held_ < bits_) {
      const unsigned kept = padded_ ? 0 : held_;
      word_ = longs_.big<std::uint64_t>();
      index = (padded_ ? 0 : index) | word_ << kept;
      word_ >>= bits_ - kept;
      held_ = 64 - (bits_ - kept);
    } else {
      word_ >>= bits_;
      held_ -= bits_;
    }
    return index & ((std::uint64_t{1} << bits_) - 1);
  }

 private:
  Cursor longs_;
  unsigned bits_;
  bool padded_;
  std::uint64_t word_ = 0;
  unsigned held_ = 0;
};

}  // namespace volume::minecraft
