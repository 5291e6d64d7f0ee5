#include "tools/fpga/router/chip_database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <unordered_map>

namespace router {
namespace {

// The file is these records, which point at each other by their distance.
template <typename T>
struct Pointer {
  std::int32_t offset;
  const T* get() const {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + offset);
  }
};

template <typename T>
struct Array {
  Pointer<T> first;
  std::int32_t size;
  const T* begin() const { return first.get(); }
  const T* end() const { return begin() + size; }
  const T& operator[](int index) const { return begin()[index]; }
};

struct Unread;

struct Delay {
  std::int32_t least_ps, most_ps, least_ps_per_load, most_ps_per_load;
};

struct Grade {
  Array<Unread> cells;
  Array<Delay> switches;
};

Swap swap_of(int flags) {
  constexpr int kSwaps = 0x4000;
  if ((flags & kSwaps) == 0) return Swap::kNever;
  const int from_pair = flags >> 1 & 1, to_pair = flags >> 3 & 1;
  return from_pair == to_pair ? Swap::kWithinPair : Swap::kAny;
}

bool is_for_clocks(std::string_view wire) { return wire.starts_with("G_"); }

}  // namespace

struct ChipDatabase::Step {
  std::int16_t x, y;
};

struct ChipDatabase::Tile {
  struct Pin {
    Step to_wire;
    std::int32_t wire, port, direction;
  };
  struct Bel {
    Pointer<char> name;
    std::int32_t type, z;
    Array<Pin> pins;
  };
  struct Locator {
    Step to_tile;
    std::int32_t index;
  };
  struct Metal {
    Pointer<char> name;
    std::int32_t for_drawing;
    Array<Locator> switches_in, switches_out;
    Array<Unread> pins;
  };
  struct Switch {
    Step to_source, to_target;
    std::int16_t source, target, delay, types, swap_flags, padding;
  };

  Array<Bel> bels;
  Array<Metal> wires;
  Array<Switch> switches;
};

struct ChipDatabase::Chip {
  std::int32_t width, height, tile_count, name_count;
  Array<Tile> tile_types;
  Array<std::int32_t> type_of_tile;
  Array<Unread> clock_networks, type_names, packages, pads, tile_names;
  Array<Grade> grades;  // from 6 up
};

ChipDatabase::ChipDatabase(const std::filesystem::path& file)
    : bytes_(std::filesystem::file_size(file)), first_wires_{0} {
  std::ifstream stream(file, std::ios::binary);
  stream.exceptions(std::ios::failbit);
  stream.read(bytes_.data(), std::ssize(bytes_));
  for (int index = 0; index < chip().tile_count; ++index) {
    first_wires_.push_back(first_wires_.back() + tile(index).wires.size);
  }
}

const ChipDatabase::Chip& ChipDatabase::chip() const {
  return *reinterpret_cast<const Pointer<Chip>*>(bytes_.data())->get();
}

const ChipDatabase::Tile& ChipDatabase::tile(int index) const {
  return chip().tile_types[chip().type_of_tile[index]];
}

int ChipDatabase::tile_of(Wire wire) const {
  return static_cast<int>(std::ranges::upper_bound(first_wires_, wire) - first_wires_.begin()) - 1;
}

int ChipDatabase::moved(int from, Step step) const { return from + step.y * chip().width + step.x; }

std::string_view ChipDatabase::short_name(Wire wire) const {
  const int home = tile_of(wire);
  return tile(home).wires[wire - first_wires_[home]].name.get();
}

void ChipDatabase::each_switch_into(Wire wire, auto visit) const {
  const int home = tile_of(wire);
  for (const Tile::Locator& locator : tile(home).wires[wire - first_wires_[home]].switches_in) {
    const int owner = moved(home, locator.to_tile);
    const Tile::Switch& way = tile(owner).switches[locator.index];
    visit(owner, way, first_wires_[moved(owner, way.to_source)] + way.source);
  }
}

Fabric ChipDatabase::fabric() const {
  std::unordered_map<std::string_view, std::uint16_t> kinds;
  std::vector<Place> places;
  Links into;
  for (Wire wire = 0; wire < first_wires_.back(); ++wire) {
    const int home = tile_of(wire);
    const std::string_view name = short_name(wire);
    places.push_back({static_cast<std::uint8_t>(home % chip().width),
                      static_cast<std::uint8_t>(home / chip().width),
                      kinds.try_emplace(name, kinds.size()).first->second});
    if (!is_for_clocks(name)) {
      each_switch_into(wire, [&](int, const Tile::Switch& way, Wire source) {
        const Delay& delay = chip().grades[0].switches[way.delay];
        into.add({source, static_cast<std::uint16_t>(delay.most_ps),
                  static_cast<std::uint8_t>(delay.most_ps_per_load), swap_of(way.swap_flags)});
      });
    }
    into.end_wire();
  }
  return {std::move(places), std::move(into)};
}

Wire ChipDatabase::wire_at(const std::string& bel, std::string_view name) const {
  std::istringstream text(bel);
  int x = 0, y = 0;
  std::string bel_name;
  text.ignore() >> x;
  text.ignore(2) >> y;
  text.ignore() >> bel_name;
  const int home = y * chip().width + x;
  for (const Tile::Bel& candidate : tile(home).bels) {
    if (candidate.name.get() != bel_name) continue;
    for (const Tile::Pin& pin : candidate.pins) {
      const int owner = moved(home, pin.to_wire);
      if (tile(owner).wires[pin.wire].name.get() == name) return first_wires_[owner] + pin.wire;
    }
  }
  throw std::invalid_argument(fmt::format("{} has no wire {}", bel, name));
}

std::string ChipDatabase::name_of(Wire wire) const {
  const int home = tile_of(wire);
  return fmt::format("X{}/Y{}/{}", home % chip().width, home / chip().width, short_name(wire));
}

std::string ChipDatabase::name_of_switch(Wire from, Wire to) const {
  std::string name;
  each_switch_into(to, [&](int owner, const Tile::Switch& way, Wire source) {
    if (source != from) return;
    name = fmt::format("X{}/Y{}/{}_{}_{}->{}_{}_{}", owner % chip().width, owner / chip().width,
                       way.to_source.x, way.to_source.y, short_name(from), way.to_target.x,
                       way.to_target.y, short_name(to));
  });
  return name;
}

}  // namespace router
