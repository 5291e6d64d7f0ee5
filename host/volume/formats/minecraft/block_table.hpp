// The looks of Minecraft's blocks: blocks.toml, under the user's own table if there is one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/volume/formats/scene/looks.hpp"

namespace volume::minecraft {

class LookTable {
 public:
  explicit LookTable(Job& job);

  // For a name without "minecraft:". One that is unknown is noted in the job, and gets the
  // fallback.
  Look look_of(std::string_view name);
  // Those of its default properties that posed() does not assume.
  std::string defaults_of(std::string_view name) const;
  // Today's name for a block from before 1.13, perhaps with properties in brackets.
  std::string legacy_name(unsigned id, unsigned data) const;
  std::string flattened_name(const std::string& name, std::string_view variant) const;

 private:
  struct Pattern {
    std::string prefix, suffix, look;
  };
  struct Table {
    std::map<std::string, Look, std::less<>> names;
    std::vector<Pattern> patterns;  // the longest first
  };

  void read(const host::Setting& file);
  void read_legacy(const host::Setting& section);
  void read_looks(const host::Setting& section, Table& table);
  std::optional<Look> find(std::string_view name, int depth) const;
  std::optional<Look> find(const Pattern& pattern, std::string_view name, int depth) const;

  Job& job_;
  Looks looks_;
  std::vector<Table> tables_;  // the user's first
  std::map<unsigned, std::vector<std::string>> legacy_;
  std::map<std::string, std::string> flattened_;
  std::vector<std::pair<std::string, std::string>>
      defaults_;  // by name or pattern; the user's first
};

}  // namespace volume::minecraft
