// The camera's arithmetic against floating point, and the serial link's codec.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "engine/base/fields.hpp"
#include "engine/protocol/link.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using Bytes = std::vector<std::uint8_t>;

constexpr double kOne = 1 << 30;
double radians(Angle angle) { return angle * std::numbers::pi / 2 / kQuarterTurn; }

template <std::size_t Type = 0>
Message random_message(std::mt19937_64& rng, std::size_t type) {
  if constexpr (Type + 1 < std::variant_size_v<Message>) {
    if (type != Type) return random_message<Type + 1>(rng, type);
  }
  const auto roll = [&]<typename T>(T& field) {
    constexpr std::uint64_t kAllMarkers = 0xFAFB'FCFA'FBFC'FAFB;
    field = static_cast<T>(std::is_enum_v<T> ? rng() % 3 : rng() % 4 == 0 ? kAllMarkers : rng());
  };
  std::variant_alternative_t<Type, Message> message;
  fields::for_each_number(message, roll);
  return message;
}

link::Packet random_packet(std::mt19937_64& rng) {
  return {static_cast<std::uint8_t>(rng()),
          random_message(rng, rng() % std::variant_size_v<Message>)};
}

Bytes encode(const link::Packet& packet) {
  const link::Frame frame(packet);
  return {frame.bytes().begin(), frame.bytes().end()};
}

struct Receiver {
  void take(const Bytes& bytes) {
    for (const std::uint8_t byte : bytes) {
      const auto result = decoder.take(byte);
      if (result.text) text += *result.text;
      if (result.packet) packets.push_back(*result.packet);
    }
  }
  link::Decoder decoder;
  std::string text;
  std::vector<link::Packet> packets;
};

// Any body at all, with a good checksum.
Bytes frame_round(Bytes body) {
  const std::uint32_t crc = engine::crc32(body);
  for (int shift = 0; shift < 32; shift += 8) body.push_back(crc >> shift);
  Bytes frame{link::kStart};
  for (const std::uint8_t byte : body) {
    const bool marker = byte >= link::kStart && byte <= link::kEscape;
    if (marker) frame.push_back(link::kEscape);
    frame.push_back(marker ? byte ^ 0x80 : byte);
  }
  frame.push_back(link::kEnd);
  return frame;
}

}  // namespace

TEST_CASE("sines are good to 2^-27, and exact on the axes") {
  std::mt19937 rng(1);
  double worst = 0;
  for (int trial = 0; trial < 100'000; ++trial) {
    const auto angle = static_cast<Angle>(rng());
    worst = std::max({worst, std::abs(sine(angle) / kOne - std::sin(radians(angle))),
                      std::abs(cosine(angle) / kOne - std::cos(radians(angle)))});
  }
  CHECK(worst < 0x1p-27);
  CHECK(std::array{sine(0), sine(kQuarterTurn), sine(INT32_MIN), sine(-kQuarterTurn)} ==
        std::array{0, 1 << 30, 0, -(1 << 30)});
}

TEST_CASE("every corner pixel's ray is within 2^-20 of a 90 degree view's") {
  const int width = GENERATE(400, 800), height = width * 3 / 5;
  std::mt19937 rng(2);
  double worst = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const Camera camera{{}, static_cast<Angle>(rng()), static_cast<Angle>(rng()) / 2};
    const Rays rays = camera.rays(width, height);
    const double yaw = radians(camera.yaw), pitch = radians(camera.pitch);
    const int x = trial % 2 * (width - 1), y = trial / 2 % 2 * (height - 1);
    // In the camera's own frame; then pitched, then turned.
    const double right = (2 * x + 1.0 - width) / width, up = (height - 2 * y - 1.0) / width;
    const double level = std::cos(pitch) - up * std::sin(pitch);
    const Vector<double> wanted{level * std::sin(yaw) + right * std::cos(yaw),
                                std::sin(pitch) + up * std::cos(pitch),
                                right * std::sin(yaw) - level * std::cos(yaw)};
    const auto error = [&](int Int3::* axis, double exact) {
      const double got = rays.corner.*axis + 1.0 * x * rays.right.*axis + 1.0 * y * rays.down.*axis;
      return std::abs(got / kOne - exact);
    };
    worst = std::max(
        {worst, error(&Int3::x, wanted.x), error(&Int3::y, wanted.y), error(&Int3::z, wanted.z)});
  }
  CHECK(worst < 0x1p-20);
}

TEST_CASE("a second's flight covers 20 blocks, and stops at the world's edge") {
  using namespace control;
  const auto after_a_second = [](Camera camera, Controls controls) {
    for (unsigned tick = 0; tick < kTicksPerSecond; ++tick) camera.fly(controls);
    return camera;
  };
  const Camera start{{kOneBlock / 2, kOneBlock / 2, kOneBlock / 2}, 0, degrees(-40)};
  CHECK(after_a_second(start, kForward).block() == Int3{0, 0, -20});
  CHECK(after_a_second(start, kBack | kFast).block() == Int3{0, 0, 80});
  CHECK(after_a_second(start, kForward | kLeft | kJump).block() == Int3{-14, 20, -14});
  CHECK(after_a_second(start, kForward | kBack | kDig | kPlace) == start);
  const Camera turned = after_a_second(start, kTurnRight | kLookDown);
  CHECK(turned.pitch == -kQuarterTurn);
  CHECK(after_a_second(turned, kForward).block() == Int3{20, 0, 0});
  const Camera far{{(kWorldReach - 5) * kOneBlock, 0, 0}};
  CHECK(after_a_second(far, kRight).block().x == kWorldReach);
}

TEST_CASE("the link's frames are as documented") {
  const std::string check = "123456789";
  CHECK(engine::crc32(Bytes(check.begin(), check.end())) == 0xCBF4'3926);
  const Look look{0x0304, true, 2, 0x0105, false, Lamp::kPlaced, {6, -2, 8}, 9};
  CHECK(encode({7, Settings{0x1122'33FA, 800, Resolution::kNative, Overlay::kCpu, look}}) ==
        frame_round({1, 7, 0xFA, 0x33, 0x22, 0x11, 0x20, 0x03, 1,    2,    4, 3, 1, 2, 5, 1,
                     0, 2, 6,    0,    0,    0,    0xFE, 0xFF, 0xFF, 0xFF, 8, 0, 0, 0, 9}));
  CHECK(encode({7, Draw{2}}) == frame_round({5, 7, 2}));
  CHECK(encode({7, Input{0x0403'0201, 5, 6}}) ==
        frame_round({8, 7, 1, 2, 3, 4, 5, 0, 0, 0, 6, 0, 0, 0}));
}

TEST_CASE("packets and console text share the line") {
  std::mt19937_64 rng(3);
  Receiver receiver;
  std::vector<link::Packet> sent;
  std::string printed;
  for (int i = 0; i < 2000; ++i) {
    const std::string text = i % 3 == 0 ? "" : "line " + std::to_string(i) + " \u00b0\r\n";
    receiver.take({text.begin(), text.end()});
    receiver.take(encode(sent.emplace_back(random_packet(rng))));
    printed += text;
  }
  CHECK((receiver.packets == sent));
  CHECK(receiver.text == printed);
}

TEST_CASE("a damaged frame is dropped, and the next one arrives") {
  std::mt19937_64 rng(4);
  Receiver receiver;
  int dropped = 0;
  for (int trial = 0; trial < 50'000; ++trial) {
    const link::Packet victim = random_packet(rng), next = random_packet(rng);
    Bytes bytes = encode(victim);
    for (auto faults = 1 + rng() % 3; faults > 0 && !bytes.empty(); --faults) {
      const auto at = bytes.begin() + static_cast<int>(rng() % bytes.size());
      switch (rng() % 5) {
        case 0: *at ^= 1 << rng() % 8; break;
        case 1: *at = link::kStart + rng() % 3; break;
        case 2: bytes.erase(at); break;
        case 3: bytes.erase(at, bytes.end()); break;
        default: bytes.insert(at, rng() % 300, rng()); break;
      }
    }
    receiver.packets.clear();
    receiver.take(bytes);
    dropped += receiver.packets.empty() ? 1 : 0;
    std::erase(receiver.packets, victim);
    receiver.take(encode(next));
    if (receiver.packets != std::vector{next}) FAIL("trial " << trial);
  }
  CHECK(dropped > 49'000);
}

TEST_CASE("a body with a good checksum is accepted only if some packet encodes to it") {
  std::mt19937_64 rng(5);
  int accepted = 0;
  for (int trial = 0; trial < 100'000; ++trial) {
    Bytes body(rng() % 90);
    std::ranges::generate(body, [&] { return rng() % 8; });
    Receiver receiver;
    receiver.take(frame_round(body));
    for (const link::Packet& packet : receiver.packets) {
      ++accepted;
      if (encode(packet) != frame_round(body)) FAIL("trial " << trial);
    }
  }
  CHECK(accepted > 100);
}
