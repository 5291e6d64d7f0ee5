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

// These wait only if the queue is full.
void print(std::string_view text);
void send(const engine::Message& message);
void send_frame(std::span<const std::uint8_t> body);
// Gives the UART as much as it will take. Returns whether there is more.
bool transmit();

}  // namespace game::serial
