#include "sim/pins/usb_device.hpp"

#include <algorithm>
#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr std::size_t kMostPayload = 8;

// Section 8.3.5, as its shift register: the bits go in lowest first, and come out highest first.
unsigned usb_crc(const std::vector<bool>& bits, unsigned width, unsigned polynomial) {
  unsigned shifted = ~0U, sent = 0;
  for (const bool bit : bits) {
    shifted = shifted << 1 ^ (((shifted >> (width - 1) & 1) != 0) != bit ? polynomial : 0);
  }
  for (unsigned bit = 0; bit < width; ++bit) sent |= (~shifted >> (width - 1 - bit) & 1) << bit;
  return sent;
}

void append_bits(std::vector<bool>& bits, unsigned value, unsigned count) {
  for (unsigned bit = 0; bit < count; ++bit) bits.push_back((value >> bit & 1) != 0);
}

constexpr std::uint8_t low_byte(std::size_t value) { return value & 0xFF; }
constexpr std::uint8_t high_byte(std::size_t value) { return value >> 8 & 0xFF; }

UsbPacket handshake(Pid pid) { return {static_cast<std::uint8_t>(pid)}; }

void cut_into_pieces(std::span<const std::uint8_t> bytes, std::deque<UsbPacket>& pieces) {
  for (std::size_t at = 0; at < bytes.size(); at += kMostPayload) {
    const auto piece = bytes.subspan(at, std::min(kMostPayload, bytes.size() - at));
    pieces.emplace_back(piece.begin(), piece.end());
  }
}

}  // namespace

UsbPacket usb_token(Pid pid, unsigned address, unsigned endpoint) {
  std::vector<bool> bits;
  const unsigned fields = address | endpoint << 7;
  append_bits(bits, fields, 11);
  const unsigned word = fields | usb_crc(bits, 5, 0b00101) << 11;
  return {static_cast<std::uint8_t>(pid), low_byte(word), high_byte(word)};
}

UsbPacket usb_data(Pid pid, std::span<const std::uint8_t> bytes) {
  UsbPacket packet = handshake(pid);
  std::vector<bool> bits;
  for (const std::uint8_t byte : bytes) {
    packet.push_back(byte);
    append_bits(bits, byte, 8);
  }
  const unsigned crc = usb_crc(bits, 16, 0x8005);
  packet.insert(packet.end(), {low_byte(crc), high_byte(crc)});
  return packet;
}

bool is_intact_data(const UsbPacket& packet) {
  return packet.size() >= 3 && (Pid{packet[0]} == Pid::kData0 || Pid{packet[0]} == Pid::kData1) &&
         packet == usb_data(Pid{packet[0]}, std::span(packet).subspan(1, packet.size() - 3));
}

UsbDevice::UsbDevice(Kind kind) : kind_(std::move(kind)), endpoints_(kind_.interfaces.size() + 1) {}

void UsbDevice::report(std::span<const std::uint8_t> bytes, unsigned interface) {
  cut_into_pieces(bytes, endpoints_.at(interface + 1).pieces);
}

bool UsbDevice::has_reports() const {
  return std::any_of(endpoints_.begin() + 1, endpoints_.end(),
                     [](const Endpoint& endpoint) { return !endpoint.pieces.empty(); });
}

void UsbDevice::reset(Time length, Time end) {
  using namespace std::chrono_literals;
  const Time now = clock_.read(end);
  if (now - length < 100ms) throw Violation("USB: a reset within 100 ms of plugging in");
  if (length < 50ms) throw Violation("USB: a root port's reset of under 50 ms");
  listens_from_ = now + 10ms;
  address_ = next_address_ = 0;
  configured_ = false;
  stage_ = Stage::kIdle;
  token_.reset();
}

UsbPacket UsbDevice::take(const UsbPacket& packet, Time machines_now) {
  const Time now = clock_.read(machines_now);
  if (!listens_from_ || !kind_.low_speed) return {};
  if (now < *listens_from_) throw Violation("USB: no time to recover from a reset or an address");
  if (packet == handshake(Pid::kAck)) {
    take_ack(now);
    return {};
  }
  unacknowledged_.reset();
  return is_intact_data(packet) ? take_data(packet) : take_token(packet);
}

UsbPacket UsbDevice::take_token(const UsbPacket& packet) {
  if (packet.size() != 3) throw Violation("USB: a malformed packet");
  const Pid pid{packet[0]};
  const unsigned address = packet[1] & 0x7F, endpoint = (packet[1] >> 7 | packet[2] << 1) & 0xF;
  if ((pid != Pid::kIn && pid != Pid::kOut && pid != Pid::kSetup) ||
      packet != usb_token(pid, address, endpoint)) {
    throw Violation("USB: a malformed token");
  }
  token_.reset();
  if (address != address_) return {};
  if (endpoint != 0 && (!configured_ || endpoint >= endpoints_.size() || pid != Pid::kIn)) {
    throw Violation("USB: a token for an endpoint that is not there");
  }
  if (pid == Pid::kIn) return send(endpoint);
  token_ = pid;
  return {};
}

UsbPacket UsbDevice::take_data(const UsbPacket& packet) {
  const std::optional<Pid> token = std::exchange(token_, std::nullopt);
  if (!token) return {};
  if (token == Pid::kSetup) {
    if (Pid{packet[0]} != Pid::kData0 || packet.size() != 3 + kMostPayload) {
      throw Violation("USB: a request is DATA0, with 8 bytes");
    }
    begin_request(std::span(packet).subspan(1, kMostPayload));
    return handshake(Pid::kAck);
  }
  if (stage_ == Stage::kStalled) return handshake(Pid::kStall);
  if (stage_ == Stage::kStatusIn || packet != usb_data(Pid::kData1, {})) {
    throw Violation("USB: only an empty DATA1 may end a request that reads");
  }
  stage_ = Stage::kIdle;
  return handshake(Pid::kAck);
}

UsbPacket UsbDevice::send(unsigned number) {
  const Endpoint& endpoint = endpoints_[number];
  if (number == 0) {
    if (stage_ == Stage::kStalled) return handshake(Pid::kStall);
    if (stage_ == Stage::kIdle || endpoint.pieces.empty()) {
      throw Violation("USB: an IN past the end of a request");
    }
    if (naks_left_ > 0) {
      --naks_left_;
      return handshake(Pid::kNak);
    }
  }
  if (endpoint.pieces.empty()) return handshake(Pid::kNak);
  unacknowledged_ = number;
  UsbPacket packet = usb_data(endpoint.toggle ? Pid::kData1 : Pid::kData0, endpoint.pieces.front());
  if (std::exchange(garbles_, false)) packet[1] ^= 0x10;
  return packet;
}

void UsbDevice::take_ack(Time now) {
  if (!unacknowledged_) throw Violation("USB: an ACK that follows no data");
  const unsigned number = *std::exchange(unacknowledged_, std::nullopt);
  Endpoint& endpoint = endpoints_[number];
  endpoint.pieces.pop_front();
  endpoint.toggle = !endpoint.toggle;
  if (number != 0) return;
  naks_left_ = kind_.naks;
  if (stage_ != Stage::kStatusIn) return;
  stage_ = Stage::kIdle;
  if (std::exchange(address_, next_address_) != next_address_) {
    listens_from_ = now + std::chrono::milliseconds(2);
  }
}

void UsbDevice::begin_request(std::span<const std::uint8_t> setup) {
  constexpr unsigned kSetAddress = 0x0005, kSetConfiguration = 0x0009, kSetIdle = 0x210A;
  constexpr unsigned kGetDescriptor = 0x8006, kRecipient = 0x0100;
  const unsigned request = setup[0] << 8 | setup[1], value = setup[2] | setup[3] << 8;
  const unsigned index = setup[4] | setup[5] << 8, length = setup[6] | setup[7] << 8;
  Endpoint& control = endpoints_[0] = {.pieces = {}, .toggle = true};
  naks_left_ = kind_.naks;
  stage_ = Stage::kStalled;

  if ((request & ~kRecipient) == kGetDescriptor) {
    std::optional<UsbPacket> bytes = descriptor(setup[0] & 1, value, index);
    if (!bytes) return;
    bytes->resize(std::min<std::size_t>(bytes->size(), length));
    cut_into_pieces(*bytes, control.pieces);
    if (bytes->size() < length && bytes->size() % kMostPayload == 0) control.pieces.emplace_back();
    stage_ = Stage::kSending;
    return;
  }
  if (request == kSetAddress && value < 128) {
    next_address_ = value;
  } else if (request == kSetConfiguration && address_ != 0 && value == 1) {
    configured_ = true;
    for (std::size_t number = 1; number < endpoints_.size(); ++number) {
      endpoints_[number].toggle = false;
    }
  } else if (request != kSetIdle || !configured_ || !kind_.takes_set_idle) {
    return;
  }
  control.pieces.emplace_back();
  stage_ = Stage::kStatusIn;
}

std::optional<UsbPacket> UsbDevice::descriptor(unsigned recipient, unsigned value,
                                               unsigned index) const {
  constexpr unsigned kEnglish = 0x0409;
  if (recipient == 1) {
    if (value != 0x2200 || index >= kind_.interfaces.size() || !configured_) return std::nullopt;
    return kind_.interfaces[index].report_descriptor;
  }
  const std::uint8_t product = kind_.product.empty() ? 0 : 2;
  if (value == 0x0100) {
    return UsbPacket{18, 1, 0x10, 1, 0,       0, 0, kMostPayload, 0x09, 0x12, 1,
                     0,  0, 1,    0, product, 0, 1};
  }
  if (value == 0x0200) return configuration();
  if (value == 0x0300) return UsbPacket{4, 3, low_byte(kEnglish), high_byte(kEnglish)};
  if (value != (0x0300U | product) || index != kEnglish) return std::nullopt;
  UsbPacket text{low_byte(2 + 2 * kind_.product.size()), 3};
  for (const char letter : kind_.product) text.insert(text.end(), {low_byte(letter), 0});
  return text;
}

UsbPacket UsbDevice::configuration() const {
  UsbPacket bytes{9, 2, 0, 0, low_byte(kind_.interfaces.size()), 1, 0, 0xA0, 50};
  std::uint8_t number = 0;
  for (const auto& [device_class, reports] : kind_.interfaces) {
    bytes.insert(bytes.end(), {9, 4, number, 0, 1, device_class, 0, 0, 0});
    if (device_class == 3) {
      bytes.insert(bytes.end(), {9, 0x21, 0x11, 1, 0, 1, 0x22, low_byte(reports.size()),
                                 high_byte(reports.size())});
    }
    bytes.insert(bytes.end(), {7, 5, low_byte(0x81 + number++), 3, kMostPayload, 0, 10});
  }
  bytes[2] = low_byte(bytes.size());
  bytes[3] = high_byte(bytes.size());
  return bytes;
}

}  // namespace sim::pins
