// A chip's wires, and the switches between them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace router {

using Wire = int;
inline constexpr int kNone = -1;

// A LUT's inputs may change places on their way in, since its table can be shuffled to suit.
enum class Swap : std::uint8_t { kNever, kWithinPair, kAny };

// A switch, as the wire at one of its ends sees it.
struct Link {
  Wire other;
  std::uint16_t ps;
  std::uint8_t ps_per_load;  // for each switch that the driving wire feeds
  Swap swap;
};

// Each wire's links, in one array.
class Links {
 public:
  void add(Link link) { links_.push_back(link); }
  void end_wire() { starts_.push_back(static_cast<int>(links_.size())); }
  std::span<const Link> operator[](Wire wire) const {
    return {links_.data() + starts_[wire], links_.data() + starts_[wire + 1]};
  }

 private:
  std::vector<int> starts_{0};
  std::vector<Link> links_;
};

struct Place {
  std::uint8_t x = 0, y = 0;
  std::uint16_t kind = 0;  // wires of one kind have the same switches round them, in any tile
};

class Fabric {
 public:
  Fabric(std::vector<Place> places, Links into);

  int size() const { return static_cast<int>(places_.size()); }
  Place place(Wire wire) const { return places_[wire]; }
  // The others are the last few before a pin, and lead nowhere else.
  bool is_road(Wire wire) const { return roads_[wire]; }
  std::span<const Link> into(Wire wire) const { return into_[wire]; }
  // Only those to roads.
  std::span<const Link> onward(Wire wire) const { return onward_[wire]; }

 private:
  void find_roads();
  void link_roads();

  std::vector<Place> places_;
  Links into_, onward_;
  std::vector<bool> roads_;
};

}  // namespace router
