// A program's code by the names that its author gave it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sim/elf.hpp"

namespace sim {

class Functions {
 public:
  explicit Functions(const Program& program);

  // Such as "game::Game::tick", or "?" outside the program's code.
  std::string_view name_at(std::uint32_t pc) const;
  // Such as "game::Game::tick+0x1c".
  std::string place_of(std::uint32_t pc) const;
  // By such a name. Of several overloads, the lowest.
  std::optional<std::uint32_t> address_of(std::string_view name) const;

 private:
  const CodeSymbol* find(std::uint32_t pc) const;

  std::map<std::uint32_t, CodeSymbol> by_address_;
};

}  // namespace sim
