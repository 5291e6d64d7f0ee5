#include "host/bench/bench_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <stdexcept>

#include "engine/terrain/landscape.hpp"
#include "engine/terrain/probe.hpp"
#include "engine/terrain/viewpoint.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/import.hpp"
#include "sim/embed.hpp"

EMBED_FILE(village_scene)

namespace host {
namespace {

using engine::Camera;
using engine::Int3;
using engine::kSeaLevel;

constexpr int kEyeHeight = 3;  // the eye is in the middle of this block above the ground: 1.75 m

// Headings lie between the compass points, so that no view has the luck to run along the grid.
struct Heading {
  int x;
  int z;
  double yaw;

  Int3 ahead_of(Int3 from, int blocks) const {
    return {from.x + x * blocks / 13, from.y, from.z + z * blocks / 13};
  }
};
constexpr std::array<Heading, 8> kHeadings{{{-5, -12, -22.6},
                                            {5, -12, 22.6},
                                            {12, -5, 67.4},
                                            {12, 5, 112.6},
                                            {5, 12, 157.4},
                                            {-5, 12, -157.4},
                                            {-12, 5, -112.6},
                                            {-12, -5, -67.4}}};

Camera camera_in(Int3 block, double yaw, double pitch) {
  const auto middle = [](int at) { return at * engine::kOneBlock + engine::kOneBlock / 2; };
  return {{middle(block.x), middle(block.y), middle(block.z)}, to_angle(yaw), to_angle(pitch)};
}

// Each public method judges one place, given as the block just above its ground.
class Scout {
 public:
  using Verdict = std::optional<Camera>;

  explicit Scout(std::uint32_t seed) : landscape_(seed), probe_(seed) {}

  // The first place that will do, in growing squares round the origin.
  BenchView find(std::string_view name, Verdict (Scout::*judge)(Int3)) {
    constexpr int kPitch = 24, kSquares = 2000;
    for (int square = 0; square < kSquares; ++square) {
      for (int z = -square; z <= square; ++z) {
        for (int x = -square; x <= square; x += std::abs(z) == square ? 1 : 2 * square) {
          const Int3 at{x * kPitch, 0, z * kPitch};
          if (const Verdict camera = (this->*judge)({at.x, height(at), at.z}))
            return {name, *camera};
        }
      }
    }
    throw std::runtime_error(fmt::format("this world has no place for the view '{}'", name));
  }

  Verdict forest(Int3 at) {
    if (!all_round(at, 32, [&](Int3 p) { return is_wooded(p); })) return {};
    const Int3 eye = standing(at);
    if (!engine::is_foliage(probe_.block({at.x, probe_.surface(at.x, at.z) - 1, at.z}))) return {};
    return facing(eye, 0, [&](const Heading& heading) { return is_clear(eye, heading, 16); });
  }

  Verdict meadow(Int3 at) {
    const auto is_level = [&](Int3 p) {
      return is_open(p) && height(p) > kSeaLevel + 3 && std::abs(height(p) - at.y) < 8;
    };
    if (!all_round(at, 32, is_level)) return {};
    const Int3 eye = standing(at);
    return facing(eye, 0, [&](const Heading& heading) { return is_clear(eye, heading, 64); });
  }

  Verdict shore(Int3 at) {
    if (at.y < kSeaLevel || at.y > kSeaLevel + 1) return {};
    return facing(standing(at), 0, [&](const Heading& heading) {
      return std::ranges::all_of(std::array{12, 40, 80, 120}, [&](int blocks) {
        return height(heading.ahead_of(at, blocks)) < kSeaLevel;
      });
    });
  }

  // Looking down at ground from which every ray to the sun skims a slope.
  Verdict beach(Int3 at) {
    Verdict camera = shore(at);
    if (camera) camera->pitch = to_angle(-50);
    return camera;
  }

  // From a boat, so that every ray enters water and ends on the bed.
  Verdict lake(Int3 at) { return afloat(at, kSeaLevel + 2, -55); }
  // Looking up, so that most rays leave the water and go on.
  Verdict under_water(Int3 at) { return afloat(at, kSeaLevel - 3, 20); }

  Verdict mountainside(Int3 at) {
    if (at.y < kSeaLevel + 3 || !all_round(at, 24, [&](Int3 p) { return is_open(p); })) return {};
    const Int3 eye{at.x, at.y + kEyeHeight, at.z};
    return facing(eye, 15, [&](const Heading& heading) {
      return height(heading.ahead_of(at, 200)) > at.y + 100 && is_clear(eye, heading, 48);
    });
  }

  Verdict summit(Int3 at) {
    if (at.y < engine::kSnowLine) return {};
    for (const int blocks : {8, 20, 50}) {
      if (!all_round(at, blocks, [&](Int3 p) { return height(p) <= at.y + 1; })) return {};
    }
    const Int3 eye = standing(at);
    return facing(eye, -12, [&](const Heading& heading) { return is_clear(eye, heading, 200); });
  }

  Verdict treetops(Int3 at) {
    if (!all_round(at, 48, [&](Int3 p) { return is_wooded(p); })) return {};
    const Int3 eye{at.x, at.y + 24, at.z};
    return facing(eye, -15, [&](const Heading& heading) { return is_clear(eye, heading, 100); });
  }

  Verdict flying(Int3 at) { return aloft(at, 60, -20); }
  Verdict looking_down(Int3 at) { return aloft(at, 45, -90); }
  Verdict horizon(Int3 at) { return aloft(at, 100, 0); }

  // Deep underground, and looking along the tunnel.
  Verdict cave(Int3 at) {
    for (Int3 eye{at.x, at.y - 16, at.z}; eye.y > at.y - 48; --eye.y) {
      if (probe_.block(eye) != engine::kAir) continue;
      const auto roofed = [&](const Heading& heading) {
        return is_clear(eye, heading, 24) && height(heading.ahead_of(eye, 48)) > eye.y + 12;
      };
      if (const Verdict camera = facing(eye, 0, roofed)) return camera;
    }
    return {};
  }

  // From outside, looking at a hole in a slope that faces the eye.
  Verdict cave_mouth(Int3 at) {
    const auto is_hole = [&](Int3 p) { return probe_.surface(p.x, p.z) < height(p) - 2; };
    if (!is_open(at) || !all_round(at, 2, is_hole)) return {};
    for (const Heading& heading : kHeadings) {
      const Int3 outside = heading.ahead_of(at, -16);
      const Int3 eye{outside.x, at.y + 2, outside.z};
      if (height(outside) < at.y - 4 && is_clear(eye, heading, 16)) {
        return camera_in(eye, heading.yaw, -10);
      }
    }
    return {};
  }

 private:
  int height(Int3 at) const { return landscape_.height(at.x, at.z) >> engine::kHeightBits; }
  Int3 standing(Int3 at) { return {at.x, probe_.ground(at.x, at.z) + kEyeHeight, at.z}; }

  bool is_open(Int3 at) const { return landscape_.at(at.x, at.z).forest < 0; }
  bool is_wooded(Int3 at) const {
    return landscape_.at(at.x, at.z).forest > 200 && height(at) > kSeaLevel + 4 &&
           height(at) < engine::kTreeLine - 30;
  }

  static bool all_round(Int3 at, int blocks, const std::function<bool(Int3)>& holds) {
    return holds(at) && std::ranges::all_of(kHeadings, [&](const Heading& heading) {
             return holds(heading.ahead_of(at, blocks));
           });
  }

  // Whether there is only air for this far, on the level.
  bool is_clear(Int3 eye, const Heading& heading, int blocks) {
    for (int step = 0; step <= blocks; ++step) {
      if (probe_.block(heading.ahead_of(eye, step)) != engine::kAir) return false;
    }
    return true;
  }

  static Verdict facing(Int3 eye, double pitch, const std::function<bool(const Heading&)>& suits) {
    const auto heading = std::ranges::find_if(kHeadings, suits);
    return heading == kHeadings.end() ? Verdict{} : camera_in(eye, heading->yaw, pitch);
  }

  Verdict afloat(Int3 at, int eye_height, double pitch) const {
    if (!all_round(at, 12, [&](Int3 p) { return height(p) < kSeaLevel - 5; })) return {};
    return camera_in({at.x, eye_height, at.z}, kHeadings[0].yaw, pitch);
  }

  // Over dry land, with nothing straight ahead for a long way.
  Verdict aloft(Int3 at, int altitude, double pitch) {
    if (!all_round(at, 40, [&](Int3 p) { return height(p) > kSeaLevel; })) return {};
    const Int3 eye{at.x, at.y + altitude, at.z};
    return facing(eye, pitch, [&](const Heading& heading) { return is_clear(eye, heading, 400); });
  }

  engine::Landscape landscape_;
  engine::Probe probe_;
};

// Where the village's lowest corner goes. tools/gallery.mk has that too.
constexpr Int3 kVillageCorner{-668, 27, -452}, kOverVillage{-664, 48, -362};

// In the default world. The last is of the kind that `bench --search 1000` finds the slowest.
std::array<BenchView, 4> hard_views() {
  return {{{"beach", camera_in({15, 45, -64}, -22.6, -50)},
           {"lake", camera_in({-571, 42, -386}, -90, -55)},
           {"lake-bed", camera_in({-705, 30, -430}, 138, 18)},
           {"slowest-found", camera_in({-651, 80, -421}, -90, -70)}}};
}

}  // namespace

std::vector<BenchView> bench_views(std::uint32_t seed) {
  Scout scout(seed);
  std::vector<BenchView> views{{"start", engine::arrive(seed, engine::overlook(seed))},
                               scout.find("forest", &Scout::forest),
                               scout.find("meadow", &Scout::meadow),
                               scout.find("shore", &Scout::shore),
                               scout.find("mountainside", &Scout::mountainside),
                               scout.find("summit", &Scout::summit),
                               scout.find("treetops", &Scout::treetops),
                               scout.find("flying", &Scout::flying),
                               scout.find("looking-down", &Scout::looking_down),
                               scout.find("horizon", &Scout::horizon),
                               scout.find("cave", &Scout::cave),
                               scout.find("cave-mouth", &Scout::cave_mouth),
                               scout.find("under-water", &Scout::under_water),
                               scout.find("beach", &Scout::beach),
                               scout.find("lake", &Scout::lake)};
  if (seed != engine::kDefaultSeed) return views;
  for (const BenchView& known : hard_views()) {
    std::erase_if(views, [&](const BenchView& view) { return view.name == known.name; });
    views.push_back(known);
  }
  views.push_back({"village", camera_in(kOverVillage, 40, -20), true});
  return views;
}

std::vector<BenchView> bench_views(const engine::WorldSettings& world,
                                   const std::optional<engine::storage::Place>& place) {
  constexpr std::array kNames{"turn-0",   "turn-30",  "turn-60",  "turn-90",
                              "turn-120", "turn-150", "turn-180", "turn-210",
                              "turn-240", "turn-270", "turn-300", "turn-330"};
  const engine::Terrain terrain(world, 0);
  if (terrain == engine::Terrain(world.seed)) return bench_views(world.seed);
  Camera camera =
      engine::arrive(terrain, place ? engine::Teleport{place->camera, place->above_surface}
                                    : engine::overlook(terrain));
  std::vector<BenchView> views;
  for (const char* name : kNames) {
    views.push_back({name, camera});
    camera.turn(engine::degrees(30), 0);
  }
  return views;
}

world::Reader village_world() { return scene_in_terrain(village_scene(), kVillageCorner); }

}  // namespace host
