#include "game/serial.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "drivers/uart.hpp"
#include "engine/base/list.hpp"
#include "engine/storage/disk.hpp"
#include "runtime/byte_queue.hpp"

namespace game::serial {
namespace {

constinit runtime::ByteQueue<2048> incoming;  // 20 ms of the line
constinit runtime::ByteQueue<1024> outgoing;  // room for a block of a lent world
constinit engine::link::Decoder decoder;
constinit std::uint8_t sequence = 0;
constinit std::optional<engine::service::Header> request;
constinit engine::List<engine::link::Packet, 4> packets_passed;
constinit std::array<std::uint8_t,
                     sizeof(engine::service::Header) + engine::storage::Disk::kBlockBytes>
    reply{};
constinit std::size_t reply_bytes = 0;
constinit engine::Status last_status;
constinit std::uint64_t last_status_at = 0;

void put(std::uint8_t byte) {
  while (outgoing.full()) transmit();
  outgoing.push(byte);
}

const engine::link::Packet* decode() {
  const engine::link::Packet* const packet = decoder.take(incoming.pop()).packet;
  const std::span<const std::uint8_t> frame = decoder.service_frame();
  if (engine::service::is_request(frame)) {
    std::memcpy(&request.emplace(), frame.data(), sizeof *request);
  } else if (frame.size() >= sizeof(engine::service::Header)) {
    reply_bytes = std::min(frame.size(), reply.size());
    std::copy_n(frame.begin(), reply_bytes, reply.begin());
  }
  return packet;
}

}  // namespace

void collect() {
  while (const auto byte = uart::receive()) {
    if (!incoming.full()) incoming.push(*byte);
  }
}

bool has_input() { return !incoming.empty() || !packets_passed.empty(); }

std::optional<engine::link::Packet> receive() {
  if (!packets_passed.empty()) return packets_passed.take_first();
  // An interrupt for each byte takes half the time that there is for it, so a backlog does without.
  constexpr int kBytesAtOnce = 16;
  while (!incoming.empty()) {
    const interrupts::Held held;
    for (int count = 0; count < kBytesAtOnce && !incoming.empty(); ++count) {
      if (const engine::link::Packet* packet = decode()) return *packet;
    }
    collect();
  }
  return std::nullopt;
}

std::optional<engine::service::Header> take_request() { return std::exchange(request, {}); }

std::span<const std::uint8_t> receive_reply() {
  while (reply_bytes == 0 && !incoming.empty()) {
    if (const engine::link::Packet* packet = decode()) packets_passed.add(*packet);
  }
  return {reply.data(), std::exchange(reply_bytes, 0)};
}

void print(std::string_view text) {
  for (const char character : text) put(static_cast<std::uint8_t>(character));
}

void send(const engine::Message& message) {
  if (const auto* status = std::get_if<engine::Status>(&message)) {
    last_status = *status;
    last_status_at = timer::now();
  }
  const engine::link::Frame frame({++sequence, message});
  for (const std::uint8_t byte : frame.bytes()) put(byte);
}

void send_frame(std::span<const std::uint8_t> body) { engine::link::write_frame(body, put); }

void show_life() {
  if (timer::now() - last_status_at > regs::kCpuHz / 2) send(last_status);
  transmit();
}

bool transmit() {
  while (!outgoing.empty() && uart::can_send()) uart::send(outgoing.pop());
  return !outgoing.empty();
}

}  // namespace game::serial
