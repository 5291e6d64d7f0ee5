// The stretches of memory whose loads or stores GDB wants to hear of.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/debug_port.hpp"
#include "sim/retired.hpp"

namespace sim::gdb {

struct Watchpoint {
  // As in the Z packet.
  enum class Kind : std::uint8_t { kWrite = 2, kRead, kAccess };

  Kind kind = Kind::kWrite;
  std::uint32_t address = 0;
  std::uint32_t bytes = 0;

  bool operator==(const Watchpoint&) const = default;
};

class Watchpoints {
 public:
  // Where they may lie.
  enum class Room : std::uint8_t { kAnywhere, kOneWord };

  explicit Watchpoints(Room room = Room::kAnywhere) : room_(room) {}

  // Returns whether there was room.
  bool add(const Watchpoint& watchpoint);
  const std::vector<Watchpoint>& all() const { return all_; }
  void remove(const Watchpoint& watchpoint) { std::erase(all_, watchpoint); }
  void clear() { all_.clear(); }
  bool empty() const { return all_.empty(); }

  // Each gives the watchpoint that is hit, from the first byte that the access has in it: by what
  // has retired, and by the instruction that a halted CPU would run next.
  std::optional<Watchpoint> hit_by(const Retired& record) const;
  std::optional<Watchpoint> about_to_be_hit(DebugPort& cpu) const;

 private:
  Room room_;
  std::vector<Watchpoint> all_;
};

// Whether it is a load or a store.
bool accesses_memory(const Retired& record);

}  // namespace sim::gdb
