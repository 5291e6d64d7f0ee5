#include "game/serial.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "drivers/uart.hpp"
#include "engine/protocol/loan.hpp"
#include "engine/share/datagram.hpp"
#include "engine/storage/disk.hpp"
#include "runtime/byte_queue.hpp"

namespace game::serial {
namespace {

constexpr std::uint32_t kDrained = regs::system::kIrqPendingUartDrained.mask;

constinit runtime::ByteQueue<2048> incoming;  // 20 ms of the line
constinit runtime::ByteQueue<4096> passing;
constinit runtime::ByteQueue<4096> outgoing;  // room for some datagrams
// The queue that a frame goes to is told by the byte after its start.
constinit bool is_at_start = false, is_passing = false;
constinit Listener* listener = nullptr;
constinit bool is_on_wires = false;
constinit engine::link::Decoder decoder;
constinit engine::link::Deframer<engine::share::kLongestDatagram> deframer;
constinit std::uint8_t sequence = 0;
constinit std::optional<engine::service::Header> request;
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

void queue(std::uint8_t byte) {
  if (is_passing && !passing.full()) passing.push(byte);
  if (!is_passing && !incoming.full()) incoming.push(byte);
}

void collect() {
  while (const auto byte = uart::receive()) {
    const bool is_first = std::exchange(is_at_start, *byte == engine::link::kStart);
    if (is_at_start) continue;
    if (is_first) {
      const engine::service::Operation operation{*byte};
      is_passing = is_on_wires || operation == engine::loan::kRead ||
                   operation == engine::loan::kWrite || engine::share::is_datagram({&*byte, 1});
      queue(engine::link::kStart);
    }
    queue(*byte);
  }
}

// Returns whether there is more.
bool feed_uart() {
  while (!outgoing.empty() && uart::can_send()) uart::send(outgoing.pop());
  return !outgoing.empty();
}

// An interrupt for each byte takes half the time that there is for it, so a backlog does without.
// Returns whether `take` has had enough.
bool drain(auto& bytes, auto take) {
  constexpr int kBytesAtOnce = 16;
  while (!bytes.empty()) {
    const interrupts::Held held;
    for (int count = 0; count < kBytesAtOnce && !bytes.empty(); ++count) {
      if (take(bytes.pop())) return true;
    }
    collect();
  }
  return false;
}

}  // namespace

void serve_interrupt() {
  collect();
  if (!feed_uart()) interrupts::set_source(kDrained, false);
}

bool has_input() { return !incoming.empty(); }
bool has_news() { return !incoming.empty() || !passing.empty(); }

std::optional<engine::link::Packet> receive() {
  const engine::link::Packet* packet = nullptr;
  drain(incoming, [&packet](std::uint8_t byte) {
    packet = decoder.take(byte).packet;
    if (const auto frame = decoder.service_frame(); engine::service::is_request(frame)) {
      std::memcpy(&request.emplace(), frame.data(), sizeof *request);
    }
    return packet != nullptr;
  });
  return packet != nullptr ? std::optional(*packet) : std::nullopt;
}

std::optional<engine::service::Header> take_request() { return std::exchange(request, {}); }

// What is on its way goes by the old route.
void carry_datagrams(Listener* its_listener, Route route) {
  flush();
  const interrupts::Held held;
  collect();
  listener = its_listener;
  is_on_wires = is_passing = route == Route::kWires;
  uart::use_wires(is_on_wires);
}

bool deliver() {
  std::span<const std::uint8_t> frame;
  if (!drain(passing,
             [&frame](std::uint8_t byte) { return !(frame = deframer.take(byte).body).empty(); })) {
    return false;
  }
  if (engine::share::is_datagram(frame)) {
    if (listener != nullptr) listener->hear(frame);
  } else if (!is_on_wires && frame.size() >= sizeof(engine::service::Header)) {
    reply_bytes = std::min(frame.size(), reply.size());
    std::copy_n(frame.begin(), reply_bytes, reply.begin());
  }
  return true;
}

std::span<const std::uint8_t> take_reply() { return {reply.data(), std::exchange(reply_bytes, 0)}; }

void print(std::string_view text) {
  if (is_on_wires) return;
  for (const char character : text) put(static_cast<std::uint8_t>(character));
}

void send(const engine::Message& message) {
  if (const auto* status = std::get_if<engine::Status>(&message)) {
    last_status = *status;
    last_status_at = timer::now();
  }
  if (is_on_wires) return;
  const engine::link::Frame frame({++sequence, message});
  for (const std::uint8_t byte : frame.bytes()) put(byte);
}

void send_frame(std::span<const std::uint8_t> body) { engine::link::write_frame(body, put); }

bool is_crowded() { return outgoing.size() >= 1200; }

void show_life() {
  if (timer::now() - last_status_at > regs::kCpuHz / 2) send(last_status);
  transmit();
}

void transmit() {
  if (outgoing.empty()) return;
  const interrupts::Held held;
  if (feed_uart()) interrupts::set_source(kDrained, true);
}

void flush() {
  while (!outgoing.empty() || !uart::is_idle()) transmit();
}

}  // namespace game::serial
