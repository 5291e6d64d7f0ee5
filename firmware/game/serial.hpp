// The UART behind queues, so that the game neither waits for the line nor loses what it brings.
#pragma once

#include <optional>
#include <string_view>

#include "engine/protocol/link.hpp"

namespace game::serial {

// For the interrupt handler: moves the bytes that have arrived into the queue.
void collect();
bool has_input();
// The next whole packet. A request is put aside, and anything else on the line is dropped.
std::optional<engine::link::Packet> receive();
std::optional<engine::service::Header> take_request();
// Reads on to the next reply to a request of the game's own, which is good until the next call of
// either. Packets on the way are kept for receive(), as many as fit.
std::span<const std::uint8_t> receive_reply();

// These wait only if the queue is full.
void print(std::string_view text);
void send(const engine::Message& message);
void send_frame(std::span<const std::uint8_t> body);
// Sends the last Status again, if that was long ago, so that the host does not give up a game which
// is waiting for something.
void show_life();
// Gives the UART as much as it will take. Returns whether there is more.
bool transmit();

}  // namespace game::serial
