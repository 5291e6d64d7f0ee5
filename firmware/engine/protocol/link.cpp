#include "engine/protocol/link.hpp"

#include <type_traits>

namespace engine::link {
namespace {

// The greatest number that a field of this type may hold.
template <typename T>
constexpr std::uint64_t kGreatest = UINT64_MAX;
template <>
constexpr std::uint64_t kGreatest<bool> = 1;
template <>
constexpr auto kGreatest<Overlay> = static_cast<std::uint64_t>(Overlay::kCpu);
template <>
constexpr auto kGreatest<Resolution> = static_cast<std::uint64_t>(Resolution::kAuto);
template <>
constexpr auto kGreatest<Occasion> = static_cast<std::uint64_t>(Occasion::kPicture);
template <>
constexpr auto kGreatest<Lamp> = static_cast<std::uint64_t>(Lamp::kPlaced);
template <>
constexpr auto kGreatest<storage::SaveState> =
    static_cast<std::uint64_t>(storage::SaveState::kFailed);

// From its place in Message. Types 3 and 4 are not in use.
constexpr std::uint8_t wire_type(std::size_t place) { return place < 3 ? place : place + 2; }

class Writer {
 public:
  void operator()(const auto&... fields) {
    (put(static_cast<std::uint64_t>(fields), sizeof fields), ...);
  }
  std::span<const std::uint8_t> written() const { return {body_.data(), size_}; }

 private:
  void put(std::uint64_t value, std::size_t size) {
    for (; size > 0; --size, value >>= 8) body_[size_++] = static_cast<std::uint8_t>(value);
  }

  std::array<std::uint8_t, kLongestBody> body_{};
  std::size_t size_ = 0;
};

class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  template <typename... T>
  void operator()(T&... fields) {
    ((fields = static_cast<T>(get(sizeof(T), kGreatest<T>))), ...);
  }
  // Whether the fields were all in range, and used the bytes up exactly.
  bool succeeded() const { return valid_ && rest_.empty(); }

 private:
  std::uint64_t get(std::size_t size, std::uint64_t greatest) {
    valid_ = valid_ && rest_.size() >= size;
    if (!valid_) return 0;
    std::uint64_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8 | rest_[i];
    rest_ = rest_.subspan(size);
    valid_ = value <= greatest;
    return valid_ ? value : 0;
  }

  std::span<const std::uint8_t> rest_;
  bool valid_ = true;
};

template <std::size_t Type = 0>
std::optional<Message> read_message(std::size_t type, Reader& reader) {
  if constexpr (Type == std::variant_size_v<Message>) {
    return std::nullopt;
  } else {
    if (type != wire_type(Type)) return read_message<Type + 1>(type, reader);
    std::variant_alternative_t<Type, Message> message;
    static_assert(2 + sizeof message + kCrcBytes <= kLongestBody);
    message.fields(reader);
    if (!reader.succeeded()) return std::nullopt;
    return message;
  }
}

std::optional<Packet> parse(std::span<const std::uint8_t> body) {
  Reader reader(body);
  std::uint8_t type = 0, sequence = 0;
  reader(type, sequence);
  const std::optional<Message> message = read_message(type, reader);
  if (!message) return std::nullopt;
  return Packet{sequence, *message};
}

}  // namespace

Frame::Frame(Packet packet) {
  Writer writer;
  writer(wire_type(packet.message.index()), packet.sequence);
  std::visit([&writer](auto& message) { message.fields(writer); }, packet.message);
  write_frame(writer.written(), [this](std::uint8_t byte) { bytes_[size_++] = byte; });
}

Decoder::Result Decoder::take(std::uint8_t byte) {
  const auto [text, body] = deframer_.take(byte);
  service_frame_ = {};
  if (body.empty()) return {text};
  if (service::Operation{body[0]} >= service::Operation::kIdentify) service_frame_ = body;
  packet_ = parse(body);
  return {.text = std::nullopt, .packet = packet_ ? &*packet_ : nullptr};
}

}  // namespace engine::link
