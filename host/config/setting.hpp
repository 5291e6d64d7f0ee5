// The values of a TOML file that users write, each of which can complain with its file and line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/storage/records.hpp"
#include "host/support/toml.hpp"

namespace host {

// A key and its value.
struct Setting {
  std::string_view key;
  std::string name;  // with the tables that it is in, such as "hills.scale"
  const toml::node* node;

  [[noreturn]] void must(std::string_view rule) const;
  [[noreturn]] void is_unknown(std::string_view choices) const;

  std::int64_t number(std::int64_t least, std::int64_t greatest,
                      std::string_view or_else = "") const;
  // Not a number, if it is none.
  double real() const;
  // Empty if it is not a string.
  std::string_view text() const;
  // The same in lower case, for a choice among words.
  std::string word() const;
  // In the order of the file, so that the first mistake is the one reported.
  std::vector<Setting> members() const;
  // Those of an array, each under its name.
  std::vector<Setting> items() const;
};

// Of ASCII's letters.
std::string lower_case(std::string_view text);
// 0xRRGGBB from "#RRGGBB" or "#RGB".
std::optional<std::uint32_t> parse_colour(std::string_view text);

// Adds to a list for is_unknown(), unless it ends with that already.
void add_choice(std::string& choices, std::string_view choice);

// The table `blocks`: docs/reference/world-settings.md.
std::vector<engine::storage::NamedBlockType> read_block_types(const Setting& blocks);

}  // namespace host
