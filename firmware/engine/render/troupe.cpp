#include "engine/render/troupe.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace engine {
namespace {

// In usual blocks: how far each set of slabs is seen, at half resolution and at native.
constexpr std::array kFineReach{12, 16}, kCoarseReach{22, 44};
constexpr int kFarthestActor = 128 * kOneBlock;
// Noise with no pattern, as in a recipe.
constexpr std::uint32_t kFur = 9 | 5 << 5;

struct Rotation {
  static constexpr int kBits = 15;

  Rotation() = default;
  // In 256ths of a turn.
  explicit Rotation(int angle) : sin(sine_of(angle)), cos(sine_of(angle + 64)) {}
  // No sine is worked out twice.
  static int sine_of(int angle) {
    static constinit std::array<std::uint16_t, 128> known{};
    std::uint16_t& size = known[angle & 127];
    if (size == 0) size = sine((angle & 127) << 24) >> kBits;
    return (angle & 128) != 0 ? -size : size;
  }
  Rotation inverse() const {
    Rotation back = *this;
    back.sin = -sin;
    return back;
  }
  // A quarter turn takes the first to the second. Both are under 2^15.
  void turn(int& first, int& second) const {
    const int turned = (first * cos - second * sin) >> kBits;
    second = (first * sin + second * cos) >> kBits;
    first = turned;
  }

  int sin = 0, cos = 1 << kBits;
};

unsigned slabs_in(const Figure& figure, std::uint8_t set) {
  return std::ranges::count_if(figure.slabs(),
                               [set](const Figure::Slab& slab) { return (slab.sets & set) != 0; });
}

// One slab for all of a figure.
Figure::Slab bulk_of(const Figure& figure) {
  Figure::Slab bulk = figure.trunk();
  bulk.high.y = static_cast<std::int16_t>((bulk.high.y + figure.height) / 2);
  bulk.low.y /= 3;
  return bulk;
}

// Whether some line from the eye to one slab could pass through another.
bool may_hide(const Figure::Slab& front, const Figure::Slab& back, const Int3& eye) {
  const auto crosses = [&](auto axis, int from) {
    return front.high.*axis > std::min<int>(from, back.low.*axis) &&
           front.low.*axis < std::max<int>(from, back.high.*axis);
  };
  using Point = Vector<std::int16_t>;
  return crosses(&Point::y, eye.y) && crosses(&Point::z, eye.z) && crosses(&Point::x, eye.x);
}

}  // namespace

class Troupe::Poser {
 public:
  Poser(const Actor& actor, int grain) : actor_(actor), grain_(grain), yaw_(actor.character.yaw) {
    using enum Figure::Joint;
    const Character& character = actor.character;
    const Figure::Slab& trunk = actor.figure->trunk();
    const int waterline = (2 * trunk.low.y + trunk.high.y) / 3;
    if (!character.is_player()) lift_ = -waterline * character.sunk / Character::kWholly;
    if (actor.set == 0) return;
    const int wave = Rotation(character.stride).sin;
    turn_of(kLeg) = Rotation(wave * character.swing >> Rotation::kBits);
    turn_of(kOtherLeg) = turn_of(kLeg).inverse();
    turn_of(kNeck) = Rotation(character.nod);
    turn_of(kTail) = Rotation(wave * 8 >> Rotation::kBits);
  }

  // The raycaster paints boxes over each other, so they must come nearest first.
  Box* list(Box* out) {
    if (actor_.set == 0) {
      pose(bulk_of(*actor_.figure), *out);
      return out + 1;
    }
    std::array<const Figure::Slab*, Figure::kMostSlabs> slabs;
    unsigned count = 0;
    for (const Figure::Slab& slab : actor_.figure->slabs()) {
      if ((slab.sets & actor_.set) != 0) slabs[count++] = &slab;
    }
    std::array<std::uint32_t, Figure::kMostSlabs> hiders;
    find_hiders(std::span(slabs).first(count), hiders);
    const Box* const first = out;
    for (std::uint32_t left = (std::uint64_t{1} << count) - 1; left != 0; ++out) {
      unsigned next = 0;
      while (next < count && ((left >> next & 1) == 0 || (hiders[next] & left) != 0)) ++next;
      if (next == count) next = std::countr_zero(left);
      left &= ~(1U << next);
      pose(*slabs[next], *out);
      out->is_behind_last = out != first;
    }
    return out;
  }

 private:
  Rotation& turn_of(Figure::Joint joint) { return turns_[static_cast<int>(joint)]; }

  static void turn_about_pivot(const Figure::Slab& slab, const Rotation& rotation, Int3& point) {
    point.y -= slab.pivot_y;
    point.z -= slab.pivot_z;
    rotation.turn(point.y, point.z);
    point.y += slab.pivot_y;
    point.z += slab.pivot_z;
  }

  // The figure is taken to be at rest, but for what its head hides of itself.
  void find_hiders(std::span<const Figure::Slab* const> slabs, std::span<std::uint32_t> hiders) {
    using enum Figure::Joint;
    const Int3& way = actor_.way;
    Int3 eye{-way.x / grain_, -way.y / grain_ - lift_, -way.z / grain_};
    yaw_.inverse().turn(eye.x, eye.z);
    if (actor_.character.crouches) eye.y *= 2;
    for (unsigned back = 0; back < slabs.size(); ++back) {
      const Figure::Slab& slab = *slabs[back];
      Int3 heads_eye = eye;
      if (slab.joint == kNeck) turn_about_pivot(slab, turn_of(kNeck).inverse(), heads_eye);
      std::uint32_t found = 0;
      for (unsigned front = 0; front < slabs.size(); ++front) {
        const Int3& from = slabs[front]->joint == kNeck ? heads_eye : eye;
        if (may_hide(*slabs[front], slab, from)) found |= 1U << front;
      }
      hiders[back] = found & ~(1U << back);
    }
  }

  // Field by field, which saves copying a box.
  void pose(const Figure::Slab& slab, Box& box) {
    const Character& character = actor_.character;
    const Rotation& turn = turn_of(slab.joint);
    const Vector<std::int16_t>&low = slab.low, &high = slab.high;
    const int squat = character.crouches ? 1 : 0;
    Int3 middle{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    turn_about_pivot(slab, turn, middle);
    // In sixteenths of a grain, or the slabs would part as the figure turns.
    middle = {middle.x * 16, ((middle.y >> squat) + lift_) * 16, middle.z * 16};
    yaw_.turn(middle.x, middle.z);
    const std::uint32_t colour =
        slab.colour == Figure::kShirt ? shirt_of(character.breed) : slab.colour;
    const auto [x, y, z] = character.feet;
    constexpr int kOne = 1 << Rotation::kBits;
    box.centre = {x + middle.x * grain_ / 16, y + middle.y * grain_ / 16,
                  z + middle.z * grain_ / 16};
    box.half_size = {(high.x - low.x) * grain_ / 2, (high.y - low.y) * grain_ / 2 >> squat,
                     (high.z - low.z) * grain_ / 2};
    box.axes[0] = {yaw_.cos * kOne, 0, yaw_.sin * kOne};
    box.axes[1] = {-yaw_.sin * turn.sin, turn.cos * kOne, yaw_.cos * turn.sin};
    box.axes[2] = {-yaw_.sin * turn.cos, -turn.sin * kOne, yaw_.cos * turn.cos};
    box.top = box.side = colour;
    box.texture = kFur;
    box.faded = 0;
    box.glows = box.is_behind_last = false;
    box.light = actor_.light;
  }

  const Actor& actor_;
  int grain_;
  int lift_ = 0;  // in grains
  Rotation yaw_;
  std::array<Rotation, static_cast<int>(Figure::Joint::kOtherLeg) + 1> turns_;
};

void Troupe::begin(const Camera& camera, const Physique& physique, int view) {
  farthest_ = std::min(view, kFarthestActor / static_cast<int>(kOneBlock)) * kOneBlock;
  if (camera.yaw != camera_.yaw || camera.pitch != camera_.pitch || grain_ == 0) {
    basis_ = camera.basis();
  }
  camera_ = camera;
  grain_ = physique.scaled(kOneBlock / Figure::kGrainsPerBlock);
  actors_.clear();
}

// No picture spans more than 45 degrees to a side. A player in the very place of the eye would fill
// it.
Troupe::Actor* Troupe::admit(const Character& character, const Figure& figure) {
  const std::int64_t farthest = character.is_player() ? kFarthestActor : farthest_;
  Int3 way;
  const auto is_near = [farthest](std::int64_t gap, int& along) {
    along = static_cast<int>(gap);
    return gap > -farthest && gap < farthest;
  };
  const auto& [x, y, z] = camera_.position;
  if (!is_near(character.feet.x - x, way.x) || !is_near(character.feet.z - z, way.z) ||
      !is_near(character.feet.y - y, way.y)) {
    return nullptr;
  }
  const int level = std::max(std::abs(way.x), std::abs(way.z));
  const int distance = std::max(level, std::abs(way.y)), height = figure.height * grain_;
  const bool is_round_eye = level < height / 6 && way.y < 0 && -way.y < height;
  if ((character.is_player() && is_round_eye) || actors_.full()) {
    return nullptr;
  }
  const auto towards = [&way](const Int3& unit) {
    const auto product = [](int a, int b) { return (a >> 10) * (b >> 20); };
    return product(way.x, unit.x) + product(way.y, unit.y) + product(way.z, unit.z);
  };
  const int span = height + (figure.trunk().high.z - figure.trunk().low.z) * grain_;
  const int reach = towards(basis_.forward) + 2 * span;
  if (std::abs(towards(basis_.right)) > reach || std::abs(towards(basis_.down)) > reach) {
    return nullptr;
  }
  return &(actors_.grow() = {character, &figure, way, distance, {}, 0});
}

Int3 Troupe::heart_of(const Actor& actor) const {
  Camera heart{actor.character.feet};
  heart.position.y += actor.figure->trunk().high.y * grain_ / (actor.character.crouches ? 2 : 1);
  return heart.block();
}

std::size_t Troupe::list(std::span<Box> room, bool native) {
  std::array<Actor*, kMostCharacters> nearest;
  std::size_t count = 0;
  for (Actor& actor : actors_.items()) {
    std::size_t place = count++;
    for (; place > 0 && nearest[place - 1]->distance > actor.distance; --place) {
      nearest[place] = nearest[place - 1];
    }
    nearest[place] = &actor;
  }
  const std::span<Actor*> shown = std::span(nearest).first(std::min(count, room.size()));

  auto spare = static_cast<int>(room.size() - shown.size());
  const auto refine = [&](std::uint8_t from, std::uint8_t to, int reach) {
    for (Actor* const actor : shown) {
      if (spare == 0 || actor->distance > reach * Figure::kGrainsPerBlock * grain_) break;
      const int wanted = static_cast<int>(slabs_in(*actor->figure, to));
      const int more = wanted - static_cast<int>(std::max(slabs_in(*actor->figure, from), 1U));
      if (actor->set != from || more > spare || wanted == 0) continue;
      spare -= more;
      actor->set = to;
    }
  };
  refine(0, Figure::kCoarse, kCoarseReach[native ? 1 : 0]);
  refine(Figure::kCoarse, Figure::kFine, kFineReach[native ? 1 : 0]);

  Box* out = room.data();
  for (const Actor* const actor : shown) out = Poser(*actor, grain_).list(out);
  return out - room.data();
}

}  // namespace engine
