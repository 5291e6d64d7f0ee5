#include "engine/protocol/link.hpp"

#include <algorithm>
#include <functional>

#include "engine/base/fields.hpp"

namespace engine::link {
namespace {

// The greatest number that a field of this type may hold.
template <typename T>
constexpr std::uint64_t kGreatest = UINT64_MAX;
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
template <>
constexpr auto kGreatest<TakePart::Role> = static_cast<std::uint64_t>(TakePart::Role::kGuest);
template <>
constexpr auto kGreatest<CompanyStatus::State> =
    static_cast<std::uint64_t>(CompanyStatus::State::kNoRoom);

// From its place in Message. Types 3 and 4 are not in use.
constexpr std::uint8_t wire_type(std::size_t place) { return place < 3 ? place : place + 2; }

constexpr std::size_t kHeaderBytes = 2;  // the type and the sequence number

// That a message may leave off its end: see visit_controls_round().
template <typename T>
constexpr std::size_t kOptionalBytes = requires(T message) { message.controls; } ? 4 : 0;

template <typename T>
std::size_t pack_shortest(const T& message, std::span<std::uint8_t> out) {
  const std::span<const std::uint8_t> bytes = fields::pack(message, out);
  const bool needs_all = std::ranges::any_of(bytes.last(kOptionalBytes<T>), std::identity{});
  return bytes.size() - (needs_all ? 0 : kOptionalBytes<T>);
}

template <typename T>
bool read_whole(std::span<const std::uint8_t> bytes, T& message) {
  if (fields::read(bytes, message) == fields::Fit::kExact) return true;
  std::array<std::uint8_t, sizeof message> again{};
  return kOptionalBytes<T> != 0 && pack_shortest(message, again) == bytes.size();
}

bool is_in_range(auto& message) {
  bool in_range = true;
  auto check = [&in_range]<typename T>(T number) {
    in_range = in_range && static_cast<std::uint64_t>(number) <= kGreatest<T>;
  };
  fields::for_each_number(message, check);
  return in_range;
}

template <std::size_t Place = 0>
std::optional<Message> read_message(std::uint8_t type, std::span<const std::uint8_t> bytes) {
  if constexpr (Place == std::variant_size_v<Message>) {
    return std::nullopt;
  } else {
    if (type != wire_type(Place)) return read_message<Place + 1>(type, bytes);
    std::variant_alternative_t<Place, Message> message;
    static_assert(kHeaderBytes + sizeof message + kCrcBytes <= kLongestBody);
    if (!read_whole(bytes, message) || !is_in_range(message)) return std::nullopt;
    return message;
  }
}

std::optional<Packet> parse(std::span<const std::uint8_t> body) {
  if (body.size() < kHeaderBytes) return std::nullopt;
  const std::optional<Message> message = read_message(body[0], body.subspan(kHeaderBytes));
  if (!message) return std::nullopt;
  return Packet{body[1], *message};
}

}  // namespace

Frame::Frame(Packet packet) {
  std::array<std::uint8_t, kLongestBody> body{wire_type(packet.message.index()), packet.sequence};
  const auto pack = [&body](const auto& message) {
    return pack_shortest(message, std::span(body).subspan(kHeaderBytes));
  };
  write_frame(std::span(body).first(kHeaderBytes + std::visit(pack, packet.message)),
              [this](std::uint8_t byte) { bytes_[size_++] = byte; });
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
