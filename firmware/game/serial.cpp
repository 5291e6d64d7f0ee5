#include "game/serial.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include "drivers/uart.hpp"
#include "runtime/byte_queue.hpp"

namespace game::serial {
namespace {

constinit runtime::ByteQueue<2048> incoming;  // 20 ms of the line
constinit runtime::ByteQueue<256> outgoing;
constinit engine::link::Decoder decoder;
constinit std::uint8_t sequence = 0;
constinit std::optional<engine::service::Header> request;

void put(std::uint8_t byte) {
  while (outgoing.full()) transmit();
  outgoing.push(byte);
}

}  // namespace

void collect() {
  while (const auto byte = uart::receive()) {
    if (!incoming.full()) incoming.push(*byte);
  }
}

bool has_input() { return !incoming.empty(); }

std::optional<engine::link::Packet> receive() {
  while (has_input()) {
    if (const auto* packet = decoder.take(incoming.pop()).packet) return *packet;
    if (engine::service::is_request(decoder.service_frame())) {
      std::memcpy(&request.emplace(), decoder.service_frame().data(), sizeof *request);
    }
  }
  return std::nullopt;
}

std::optional<engine::service::Header> take_request() { return std::exchange(request, {}); }

void print(std::string_view text) {
  for (const char character : text) put(static_cast<std::uint8_t>(character));
}

void send(const engine::Message& message) {
  const engine::link::Frame frame({++sequence, message});
  for (const std::uint8_t byte : frame.bytes()) put(byte);
}

void send_frame(std::span<const std::uint8_t> body) { engine::link::write_frame(body, put); }

bool transmit() {
  while (!outgoing.empty() && uart::can_send()) uart::send(outgoing.pop());
  return !outgoing.empty();
}

}  // namespace game::serial
