#include "host/volume/likeness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/content/machines.hpp"
#include "host/volume/colours.hpp"

namespace volume {
namespace {

using engine::BlockType;
using engine::Design;

// In Oklab's units.
constexpr double kOtherMaterials = 0.04, kOtherSubstance = 2;
constexpr double kLeastRadius = 1e-4, kGreatestRadius = 4;

// Goes through the types in order, and keeps each that has no kept one within the radius. Nothing
// if that makes more than `room`.
std::optional<std::vector<bool>> keep_apart(std::span<const Appearance> types,
                                            std::vector<bool> kept, double radius,
                                            std::size_t room) {
  Likeness leaders;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (kept[i]) leaders.add(types[i], i);
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (kept[i] || leaders.nearest(types[i], radius, radius).distance <= radius) continue;
    if (leaders.size() == room) return std::nullopt;
    leaders.add(types[i], i);
    kept[i] = true;
  }
  return kept;
}

// With about the least radius that fits.
std::vector<bool> keep_apart(std::span<const Appearance> types, const std::vector<bool>& pinned,
                             std::size_t room) {
  constexpr double kPrecision = 1.02;
  std::vector<bool> best = keep_apart(types, pinned, kGreatestRadius, room).value_or(pinned);
  for (double low = kLeastRadius, high = kGreatestRadius; high > low * kPrecision;) {
    const double radius = std::sqrt(low * high);
    std::optional<std::vector<bool>> kept = keep_apart(types, pinned, radius, room);
    (kept ? high : low) = radius;
    if (kept) best = std::move(*kept);
  }
  return best;
}

Design turned(const Design& design, int turn) {
  Design result;
  Box{{}, {Design::kSide, Design::kSide, Design::kSide}}.for_each([&](Int3 at) {
    result.cells[Design::index(at.x, at.y, at.z)] =
        engine::turned_cell(design, turn, at.x, at.y, at.z);
  });
  return result;
}

int texels_between(const Design& a, const Design& b) {
  return std::inner_product(a.cells.begin(), a.cells.end(), b.cells.begin(), 0, std::plus(),
                            std::not_equal_to());
}

}  // namespace

Appearance::Appearance(const BlockType& of)
    : type(of), top(to_oklab(of.top)), side(to_oklab(of.side)) {}

double Appearance::distance(const Appearance& other) const {
  const Real3 tops = top - other.top, sides = side - other.side;
  const bool kin = type.substance == other.type.substance && type.emissive == other.type.emissive;
  return std::sqrt(std::max(dot(tops, tops), dot(sides, sides))) + (!kin ? kOtherSubstance
                                                                    : type.mix != other.type.mix
                                                                        ? kOtherMaterials
                                                                        : 0);
}

void ColourChange::note(const ColourChange& other) {
  if (other.distance > distance) *this = other;
}

void ColourChange::note(std::uint32_t old_rgb, std::uint32_t new_rgb) {
  if (old_rgb != new_rgb) note({old_rgb, new_rgb, std::sqrt(colour_distance(old_rgb, new_rgb))});
}

void ColourChange::note(const BlockType& old_type, const BlockType& new_type) {
  if (old_type == new_type) return;
  note({old_type.top, new_type.top, 0});
  note(old_type.top, new_type.top);
  note(old_type.side, new_type.side);
}

std::string ColourChange::text() const {
  if (distance == 0) return "only their materials have changed";
  return fmt::format("the largest change is from #{:06x} to #{:06x}", from, to);
}

void Likeness::add(const Appearance& appearance, std::size_t number) {
  const auto lightness = [](const Entry& entry) { return entry.appearance.top.x; };
  entries_.insert(std::ranges::upper_bound(entries_, appearance.top.x, {}, lightness),
                  {appearance, number});
}

// Outwards from its own lightness, until that alone differs by more than the best distance.
Likeness::Match Likeness::nearest(const Appearance& wanted, double near_enough,
                                  double farthest) const {
  const auto gap = [&](const Entry& entry) { return entry.appearance.top.x - wanted.top.x; };
  Match best{0, INFINITY};
  auto lighter = std::ranges::lower_bound(entries_, 0.0, {}, gap), darker = lighter;
  while (best.distance > near_enough && (darker != entries_.begin() || lighter != entries_.end())) {
    const bool up = darker == entries_.begin() ||
                    (lighter != entries_.end() && gap(*lighter) < -gap(darker[-1]));
    const Entry& entry = up ? *lighter++ : *--darker;
    if (std::abs(gap(entry)) > std::min(best.distance, farthest)) break;
    const double distance = wanted.distance(entry.appearance);
    if (distance < best.distance) best = {entry.number, distance};
  }
  return best;
}

std::vector<std::size_t> merge_types(std::span<const BlockType> types, std::size_t room,
                                     const std::function<bool(std::size_t)>& pinned) {
  std::vector<std::size_t> heirs(types.size());
  std::iota(heirs.begin(), heirs.end(), 0);
  if (types.size() <= room) return heirs;

  const std::vector<Appearance> appearances(types.begin(), types.end());
  std::vector<bool> kept(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) kept[i] = pinned(i);
  kept = keep_apart(appearances, kept, room);
  Likeness leaders;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (kept[i]) leaders.add(appearances[i], i);
  }

  // Any room that is left goes to those that would change the most.
  std::vector<std::pair<double, std::size_t>> losers;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (!kept[i]) losers.emplace_back(-leaders.nearest(appearances[i]).distance, i);
  }
  std::ranges::sort(losers);
  for (const auto& [loss, i] : losers) {
    if (leaders.size() < room) {
      leaders.add(appearances[i], i);
    } else {
      heirs[i] = leaders.nearest(appearances[i]).number;
    }
  }
  return heirs;
}

DesignMatch likest_design(const Design& wanted, std::span<const Design> own) {
  static const auto kBuiltIn = [] {
    std::vector<Design> all(engine::design::kCount);
    for (int number = 0; number < std::ssize(all); ++number) {
      all[number] = engine::built_in_design(number);
    }
    return all;
  }();
  Design cube;
  cube.cells.fill(Design::kInherit);
  DesignMatch best{std::nullopt, texels_between(wanted, cube)};
  for (std::uint8_t turn = 0; turn < 4 && best.texels_changed != 0; ++turn) {
    const Design unturned = turned(wanted, (4 - turn) % 4);
    const auto try_all = [&](std::span<const Design> designs, std::uint8_t number) {
      for (const Design& design : designs) {
        const int texels = texels_between(unturned, design);
        if (texels < best.texels_changed && !design.smart.is_smart() &&
            !engine::is_passable(number) && !engine::is_built_in_machine(number)) {
          best = {engine::TurnedDesign{number, turn}, texels};
        }
        ++number;
      }
    };
    try_all(kBuiltIn, 0);
    try_all(own, engine::kFirstOwnDesign);
  }
  return best;
}

}  // namespace volume
