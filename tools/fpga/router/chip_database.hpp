// An ECP5, from the file in which nextpnr keeps it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/fpga/router/fabric.hpp"

namespace router {

class ChipDatabase {
 public:
  explicit ChipDatabase(const std::filesystem::path& file);

  // At speed grade 6. The clocks' own networks are left out.
  Fabric fabric() const;
  // Such as "X2/Y2/SLICEA.K0" and "A0_SLICE". Throws if the bel has no such wire.
  Wire wire_at(const std::string& bel, std::string_view name) const;
  // As nextpnr reads them.
  std::string name_of(Wire wire) const;
  std::string name_of_switch(Wire from, Wire to) const;

 private:
  struct Chip;
  struct Tile;
  struct Step;

  const Chip& chip() const;
  const Tile& tile(int index) const;
  int tile_of(Wire wire) const;
  int moved(int from, Step step) const;
  std::string_view short_name(Wire wire) const;
  // Calls visit(tile, switch, the wire that drives it) for each switch into the wire.
  void each_switch_into(Wire wire, auto visit) const;

  std::vector<char> bytes_;
  std::vector<Wire> first_wires_;  // by tile, and then the count
};

}  // namespace router
