#include "engine/sound/soundtrack.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/base/square_root.hpp"
#include "engine/content/fluids.hpp"
#include "engine/world/preferences.hpp"

namespace engine::sound {
namespace {

// How each Material sounds when it is struck.
constexpr std::array<Recipe, kMaterials> kStruck{{
    // tone, noise, hertz, slide, brightness, milliseconds
    {120, 135, 240, -6, 70, 30},  // plain
    {20, 235, 110, 0, 110, 55},   // grass
    {90, 165, 90, -8, 18, 45},    // earth
    {70, 185, 420, -4, 120, 22},  // stone
    {0, 255, 100, 0, 210, 70},    // sand
    {30, 225, 140, 4, 45, 75},    // snow
    {175, 80, 165, -5, 40, 38},   // bark
    {0, 255, 100, 0, 255, 95},    // leaves
    {190, 65, 230, -4, 60, 34},   // planks
    {85, 170, 560, -3, 140, 20},  // brick
    {60, 195, 330, -6, 95, 32},   // cobble
    {205, 50, 1180, 0, 220, 95},  // metal
    {40, 215, 80, -4, 9, 50},     // cloth
    {175, 80, 2700, 1, 255, 60},  // glass
    {130, 125, 380, 9, 50, 70},   // water
    {185, 70, 1900, 0, 240, 50},  // lamp
}};
constexpr Recipe kLava{110, 145, 70, 3, 6, 130};

struct Manner {
  std::uint8_t gain;   // beside the listener
  std::uint8_t reach;  // in blocks, at which that has halved
  std::uint8_t pause;  // in ticks, before the next of its kind
  // Without a recipe of its own it has the material's, with the pitch and length in 16ths of that.
  std::uint8_t pitch = 16, length = 16;
  Recipe own{};
};
constexpr std::array<Manner, Noise::kKinds> kManners{{
    {120, 255, 8, 13, 14},                                // step
    {210, 255, 8, 9, 22},                                 // landing
    {255, 255, 20, 16, 16, {30, 225, 260, 4, 120, 190}},  // splash
    {255, 16, 0, 14, 32},                                 // dig
    {235, 16, 0, 18, 18},                                 // place
    {200, 12, 4, 11, 26},                                 // rubble
    {130, 8, 5, 20, 12},                                  // flow
    {170, 5, 2, 16, 16, {150, 105, 1500, -30, 230, 7}},   // switch
    {235, 10, 2, 16, 16, {200, 55, 130, 7, 35, 75}},      // hinge
    {240, 12, 2, 16, 16, {90, 165, 190, -7, 80, 85}},     // piston
    {255, 60, 0, 16, 16, {85, 170, 75, -2, 7, 480}},      // blast
}};

Recipe recipe_for(const Manner& manner, Block block, const BlockTable& types) {
  if (manner.own.hertz != 0) return manner.own;
  const BlockType& type = types[has_flowed(block) ? still_type_of(block) : block];
  const Material material =
      type.substance == Substance::kWater ? Material::kWater : type.mix[0].material;
  Recipe recipe = is_lava(block) ? kLava : kStruck[static_cast<unsigned>(material) % kMaterials];
  recipe.hertz = recipe.hertz * manner.pitch / 16;
  recipe.milliseconds = recipe.milliseconds * manner.length / 16;
  return recipe;
}

}  // namespace

void Soundtrack::listen(Noises& noises, const Camera& camera, const BlockTable& types, int volume) {
  for (std::uint8_t& ticks : ticks_to_wait_) ticks -= ticks > 0 ? 1 : 0;
  noises.take_all([&](Noise::Kind kind, const Noise& noise) {
    constexpr int kFarthest = 1000, kGreatest = Preferences::kGreatestVolume;
    const Manner& manner = kManners[kind];
    if (ticks_to_wait_[kind] > 0 || !are_within(noise.cell, camera.block(), kFarthest)) return;
    const Int3 way = noise.cell - camera.block();
    const int distance =
        static_cast<int>(square_root(way.x * way.x + way.y * way.y + way.z * way.z));
    if (distance > 8 * manner.reach) return;
    ticks_to_wait_[kind] = manner.pause;

    // Out of 256, to the right.
    int balance =
        (way.x * (cosine(camera.yaw) >> 22) + way.z * (sine(camera.yaw) >> 22)) / (distance + 1);
    if (kind == Noise::kStep) balance = (on_left_foot_ = !on_left_foot_) ? -40 : 40;
    Recipe recipe = recipe_for(manner, noise.block, types);
    const int spread = kind == Noise::kFlow ? 256 : 48;
    recipe.hertz = recipe.hertz * (256 - spread / 2 + roll(spread)) / 256;
    start(recipe,
          manner.gain * manner.reach / (manner.reach + distance) * volume * volume /
              (kGreatest * kGreatest),
          balance);
  });
}

// The quietest voice gives way.
void Soundtrack::start(const Recipe& recipe, int gain, int balance) {
  if (gain == 0) return;
  const int far_side = gain * (256 - std::min(std::abs(balance), 256) * 7 / 8) / 256;
  std::ranges::min_element(voices_, {}, &Voice::loudness)
      ->start(recipe, balance > 0 ? far_side : gain, balance > 0 ? gain : far_side);
}

int Soundtrack::roll(int below) {
  random_ = random_ * 22'695'477 + 1;
  return static_cast<int>((random_ >> 16) % below);
}

bool Soundtrack::is_silent() const { return std::ranges::all_of(voices_, &Voice::is_silent); }

void Soundtrack::play(TickOfSound& samples) {
  samples = {};
  for (Voice& voice : voices_) {
    if (!voice.is_silent()) voice.add_to(samples);
  }
}

}  // namespace engine::sound
