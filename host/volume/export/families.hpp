// The blocks of Minecraft 1.21.1 that a cell may become, in families that take the same poses.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/volume/formats/minecraft/state_text.hpp"

namespace volume::minecraft {

// A door's or a tall plant's: upper if a lower half is beneath it, and else lower.
inline constexpr std::string_view kEitherHalf = "auto";

// Lists are of words. "{a,b}_c" is short for "a_c b_c", and $name for a set in families.cpp.
struct Family {
  enum class Fit : std::uint8_t { kOwnShape, kAnyShape };

  std::string_view stand_ins;  // for any block type of about their colour
  // Only for the type that they are imported as, since they fall, flow, melt or are too particular.
  std::string_view others = {};
  // "key=a|b" for those that change its shape, and "key=a" for what else a new block needs.
  std::string_view properties = {};
  Fit fit = Fit::kOwnShape;

  bool can_be_waterlogged() const {
    return properties.find("waterlogged") != std::string_view::npos;
  }
  // Each way that its shape can be, as a state with no name.
  std::vector<StateText> poses() const;
  // Adds the other properties.
  void complete(StateText& state) const;
  bool allows(std::string_view key, std::string_view value) const;
};

struct Member {
  std::string name;
  const Family* family;
  bool stands_in;
};

// Among blocks that look alike, the plainest comes first.
std::span<const Member> members();
// Null if there is none of that name.
const Member* member_named(std::string_view name);
// Whether it may have items, text or a pattern, which are not part of its state.
bool has_block_entity(std::string_view name);

}  // namespace volume::minecraft
