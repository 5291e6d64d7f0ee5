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
  // The name of a block from before 1.13.
  std::string legacy_name(unsigned id, unsigned data) const;

 private:
  struct Pattern {
    std::string prefix, suffix, look;
  };
  struct Table {
    std::map<std::string, Look, std::less<>> names;
    std::vector<Pattern> patterns;  // the longest first
  };

  void read(const host::Setting& file);
  void read_looks(const host::Setting& section, Table& table);
  std::optional<Look> find(std::string_view name, int depth) const;
  std::optional<Look> find(const Pattern& pattern, std::string_view name, int depth) const;

  Job& job_;
  Looks looks_;
  std::vector<Table> tables_;  // the user's first
  std::map<unsigned, std::vector<std::string>> legacy_;
};

}  // namespace volume::minecraft
