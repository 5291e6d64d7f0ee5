// How a block stands, from the properties of its state.
#pragma once

#include <string>
#include <string_view>

#include "host/volume/formats/scene/looks.hpp"

namespace volume::minecraft {

// A list such as "facing=east,half=top". The first of each key counts.
struct Properties {
  std::string_view text;

  // Empty if it is missing.
  std::string_view operator[](std::string_view key) const;
};

// Put among the properties of a state from before 1.13, which does not say how it joins others.
inline constexpr std::string_view kUnjoined = "unjoined=true,";

// A missing property has its commonest default, such as facing=north or half=bottom.
Cell posed(Look look, const Properties& properties, Legend& legend);

// What the four bits of data said before 1.13.
std::string legacy_properties(const Look& look, unsigned id, unsigned data);

}  // namespace volume::minecraft
