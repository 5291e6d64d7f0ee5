// The UART behind queues, so that the game neither waits for the line nor loses what it brings.
//
// The host's messages and requests have one queue, and wait there for their turn. Replies to the
// game's own requests, and the datagrams of shared play, have another, and so pass them by.
#pragma once

#include <optional>
#include <string_view>

#include "engine/protocol/link.hpp"

namespace game::serial {

// For the interrupt handler: moves bytes between the UART and the queues.
void serve_interrupt();
bool has_input();
bool has_news();  // in either queue
// The next whole packet. A request is put aside, and anything else on the line is dropped.
std::optional<engine::link::Packet> receive();
std::optional<engine::service::Header> take_request();

class Listener {
 public:
  virtual void hear(std::span<const std::uint8_t> datagram) = 0;

 protected:
  ~Listener() = default;
};
enum class Route : std::uint8_t {
  kHost,
  kWires,  // to another board. Only datagrams go either way, so that can reach nothing else
};
void carry_datagrams(Listener* listener, Route route);
// Reads on to the end of one frame of the second queue. False if there is none.
bool deliver();
// The newest reply that has been delivered since the last call. It is good until the next delivery.
std::span<const std::uint8_t> take_reply();

// These wait only if the queue is full.
void print(std::string_view text);
void send(const engine::Message& message);
void send_frame(std::span<const std::uint8_t> body);
// Until it is, what is queued leaves within a tick, and so holds no news up for long.
bool is_crowded();
// Sends the last Status again, if that was long ago, so that the host does not give up a game which
// is waiting for something.
void show_life();
// Starts to send what is queued. An interrupt sees to the rest.
void transmit();
// Waits until all of it has left.
void flush();

}  // namespace game::serial
