#include "host/volume/formats/minecraft/nbt.hpp"

#include <array>
#include <optional>

#include "host/volume/formats/minecraft/compression.hpp"

namespace volume::minecraft {
namespace {

// Of a number, or of each element of an array.
constexpr std::array<std::uint8_t, Tag::kLongArray + 1> kWidths{0, 1, 2, 4, 8, 4, 8,
                                                                1, 0, 0, 0, 4, 8};

constexpr std::uint32_t kMostIndexed = 2 * limit::kPalette;

Tag::Type take_type(Cursor& in) {
  const std::uint8_t type = in.byte();
  if (type > Tag::kLongArray) refuse("it is damaged: {} is not a type of NBT tag", type);
  return static_cast<Tag::Type>(type);
}

std::string_view take_text(Cursor& in) { return as_text(in.take(in.big<std::uint16_t>())); }

// Steps over a payload.
class Skipper {
 public:
  explicit Skipper(Cursor& in, bool little_endian = false)
      : in_(in), little_endian_(little_endian) {}

  void skip(Tag::Type type, int depth) {
    if (depth > limit::kDepth) refuse("its tags are nested over {} deep", limit::kDepth);
    if (++tags_ > limit::kTags) refuse("it has more than {} tags", limit::kTags);
    if (type <= Tag::kDouble) {
      in_.take(kWidths[type]);
    } else if (type == Tag::kString) {
      skip_text();
    } else if (type == Tag::kCompound) {
      while (const Tag::Type member = take_type(in_)) {
        skip_text();
        skip(member, depth + 1);
      }
    } else {
      const Tag::Type item = type == Tag::kList ? take_type(in_) : type;
      std::uint64_t count = length<std::uint32_t>();
      if (type != Tag::kList || item <= Tag::kDouble) {
        in_.take(count * kWidths[item]);
        return;
      }
      for (; count > 0; --count) skip(item, depth + 1);
    }
  }
  void skip_text() { in_.take(length<std::uint16_t>()); }
  std::uint32_t tags() const { return tags_; }

 private:
  template <typename T>
  T length() {
    return little_endian_ ? in_.little<T>() : in_.big<T>();
  }

  Cursor& in_;
  bool little_endian_;
  std::uint32_t tags_ = 0;
};

struct Document {
  Unpacker unpacker{limit::kUnpackedFile};
  Unpacker again{limit::kUnpackedFile};
  Tag root;
  bool bedrock = false;
};

std::optional<Compression> compression_of(Bytes bytes) {
  for (const char* start : {"\x78\x01", "\x78\x9C", "\x78\xDA"}) {
    if (as_text(bytes).starts_with(start)) return Compression::kZlib;
  }
  return as_text(bytes).starts_with("\x1F\x8B") ? std::optional(Compression::kGzip) : std::nullopt;
}

}  // namespace

Tag Tag::take(Type type, std::string_view name, Cursor& in) {
  const Bytes start = in.rest();
  Skipper skipper(in);
  skipper.skip(type, 0);
  Tag tag(type, name, start.first(start.size() - in.rest().size()));
  tag.count_ = skipper.tags();
  return tag;
}

// Every format looks for its own tags near the root. Without this, each look would cross the file.
void Tag::index_members(int levels, std::uint32_t& room) {
  if (type_ != kCompound || levels == 0) return;
  std::vector<Tag> members;
  for_each_member([&](const Tag& member) {
    if (room-- == 0) refuse("it has more than {} tags near its root", kMostIndexed);
    members.emplace_back(member).index_members(levels - 1, room);
  });
  members_ = std::make_shared<const std::vector<Tag>>(std::move(members));
}

Tag Tag::take_member(Cursor& in) {
  const Type type = take_type(in);
  return type == kEnd ? Tag() : take(type, take_text(in), in);
}

Tag Tag::root(Bytes bytes) {
  if (bytes.empty() || bytes[0] != kCompound) refuse("it does not hold NBT tags");
  Cursor in(bytes);
  return take_member(in);
}

Tag Tag::root(const File& file) {
  if (!file.unpacked) {
    const auto document = std::make_shared<Document>();
    Bytes plain = file.bytes;
    // A web server may have compressed it a second time.
    for (Unpacker* unpacker : {&document->unpacker, &document->again}) {
      if (const auto compression = compression_of(plain))
        plain = unpacker->unpack(*compression, plain);
    }
    document->bedrock = is_little_endian_nbt(plain);
    // Text that begins with an empty line has no zero next.
    if (!document->bedrock && as_text(plain).starts_with(std::string_view("\n\0", 2))) {
      document->root = root(plain);
    }
    std::uint32_t room = kMostIndexed;
    document->root.index_members(2, room);
    file.unpacked = document;
  }
  return static_cast<const Document*>(file.unpacked.get())->root;
}

Tag Tag::operator[](std::string_view name) const {
  if (members_) {
    const auto member = std::ranges::find(*members_, name, &Tag::name_);
    if (member != members_->end()) return *member;
  } else if (type_ == kCompound) {
    Cursor in(payload_);
    while (Tag member = take_member(in)) {
      if (member.name_ == name) return member;
    }
  }
  return {kEnd, name, {}};
}

void Tag::for_each_member(const std::function<void(const Tag&)>& visit) const {
  if (type_ == kEnd) return;
  expect(type_ == kCompound, "a compound");
  Cursor in(payload_);
  while (const Tag member = take_member(in)) visit(member);
}

void Tag::for_each_item(const std::function<void(const Tag&)>& visit) const {
  if (type_ == kEnd) return;
  expect(type_ == kList || type_ == kIntArray, "a list");
  Cursor in(payload_);
  const Type item = type_ == kList ? take_type(in) : kInt;
  in.take(4);
  while (!in.done()) visit(take(item, name_, in));
}

void Tag::expect(bool right, std::string_view kind) const {
  if (type_ == kEnd) refuse("it lacks the tag '{}'", printable(name_));
  if (!right) refuse("its tag '{}' is not {}", printable(name_), kind);
}

std::int64_t Tag::integer() const {
  expect(type_ <= kInt, "a whole number");
  Cursor in(payload_);
  if (type_ == kByte) return in.big<std::int8_t>();
  return type_ == kShort ? in.big<std::int16_t>() : in.big<std::int32_t>();
}

std::string_view Tag::text() const {
  expect(type_ == kString, "a string");
  return as_text(payload_.subspan(2));
}

Bytes Tag::bytes() const {
  expect(type_ == kByteArray, "an array of bytes");
  return payload_.subspan(4);
}

Bytes Tag::longs() const {
  expect(type_ == kLongArray, "an array of longs");
  return payload_.subspan(4);
}

Long3 Tag::point() const {
  if (type_ == kCompound)
    return {(*this)["x"].integer(), (*this)["y"].integer(), (*this)["z"].integer()};
  std::array<std::int64_t, 3> numbers{};
  std::size_t count = 0;
  for_each_item([&](const Tag& item) { numbers[count++ % numbers.size()] = item.integer(); });
  expect(count == numbers.size(), "three numbers");
  return {numbers[0], numbers[1], numbers[2]};
}

bool is_little_endian_nbt(Bytes bytes) {
  try {
    Cursor in(bytes);
    if (take_type(in) != Tag::kCompound) return false;
    Skipper skipper(in, true);
    skipper.skip_text();
    // Tags with no names read the same either way round.
    if (Cursor first = in; take_type(first) == Tag::kEnd || first.byte() == 0) return false;
    skipper.skip(Tag::kCompound, 0);
    return in.done();
  } catch (const Refusal&) {
    return false;
  }
}

bool is_bedrock(const File& file) {
  Tag::root(file);
  return static_cast<const Document*>(file.unpacked.get())->bedrock;
}

PackedIndices::PackedIndices(Bytes longs, unsigned bits, bool padded, double count)
    : longs_(longs), bits_(bits), padded_(padded) {
  const std::size_t words = longs.size() / 8,
                    held = padded ? words * (64 / bits) : words * 64 / bits;
  if (static_cast<double>(held) < count) {
    refuse("it has data for {} blocks where its size calls for {}", held, count);
  }
}

}  // namespace volume::minecraft
