// A snapshot as a file: one line of text that names the format, and then a zlib stream.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/protocol/messages.hpp"
#include "sim/snapshot.hpp"

namespace host {

// What a host must remember to go on talking to the game.
struct Conversation {
  std::uint32_t seed = engine::kDefaultSeed;
  std::uint8_t sequence = 0;  // of the last message sent
};

struct SavedRun {
  sim::Snapshot machine;
  Conversation conversation;
};

std::string encode_snapshot(SavedRun run);

// Both throw std::runtime_error("NAME: the cause").
SavedRun decode_snapshot(std::string_view bytes, std::string_view name);
SavedRun read_snapshot(const std::filesystem::path& path);

}  // namespace host
