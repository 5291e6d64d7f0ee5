// The raycaster's settings for one frame. It touches no hardware, so the host can use it too.
// Each function calls `write(address, value)` for some of the registers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "engine/render/daylight.hpp"
#include "engine/render/recipes.hpp"
#include "engine/render/settings.hpp"
#include "engine/render/viewport.hpp"
#include "engine/render/window.hpp"
#include "gen/regs.hpp"

namespace engine {

template <typename T>
void write_axes(auto write, std::uint32_t first, const Vector<T>& vector, int shift = 0) {
  write(first, static_cast<std::uint32_t>(vector.x) << shift);
  write(first + 4, static_cast<std::uint32_t>(vector.y) << shift);
  write(first + 8, static_cast<std::uint32_t>(vector.z) << shift);
}

void describe_tables(const Window::Tables& tables, auto write) {
  namespace r = regs::raycaster;
  write(r::kRegionNodes, tables.region_nodes);
  write(r::kChunkNodes, tables.chunk_nodes);
  write(r::kBrickNodes, tables.brick_nodes);
  write(r::kChunkTable, tables.chunk_table);
  write(r::kColourTable, tables.colour_table);
  write(r::kCustoms, tables.customs);
  write(r::kDesignCells, tables.design_cells);
  write(r::kLightTable, tables.light_table);
  write(r::kNormalTable, tables.normal_table);
}

void describe_world(const Window& window, auto write) { describe_tables(window.tables(), write); }

inline std::uint32_t murk_in(const Daylight& day, const CellLight& at_eye) {
  return day.shade(0x1C68A0, {0, 1 << 30, 0}, at_eye);
}

// The sky and its light. Without the effect of that name, each face gets one grey level.
void describe_daylight(const Daylight& day, bool coloured, auto write,
                       const CellLight& at_eye = {}) {
  namespace r = regs::raycaster;
  constexpr std::uint32_t kMurkDensity = 7;
  write(r::kHorizon, day.horizon);
  write(r::kZenith, day.zenith);
  write(r::kGlow, day.glow);
  write(r::kAmbient, day.ambient);
  write(r::kSunlight, day.sunlight);
  write(r::kStars, day.stars);
  write(r::kMurk,
        r::kMurkColour.put(rgb565(murk_in(day, at_eye))) | r::kMurkDensity.put(kMurkDensity));
  const auto level = [&](const Int3& normal) -> std::uint32_t {
    return coloured ? Daylight::openness(normal) : day.shade(0xFFFFFF, normal) >> 8 & 255;
  };
  std::uint32_t offset = 0;
  for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
    Int3 up, down;
    up.*axis = 1 << 30;
    down.*axis = -(1 << 30);
    write(r::kLightX + offset,
          r::kLightXNegative.put(level(down)) | r::kLightXPositive.put(level(up)));
    write(r::kSunX + offset, r::kSunXNegative.put(day.sun.*axis < 0) |
                                 std::min(std::abs(day.sun.*axis) >> 12, (1 << 18) - 1));
    offset += 4;
  }
}

// Which effects are on, and the lamp and the outline. A raycaster ignores those that it lacks.
// A carried lamp has so many 256ths of its `strength`.
void describe_effects(const Look& look, const Camera& camera, const std::optional<Int3>& outlined,
                      auto write, unsigned strength = 256) {
  namespace r = regs::raycaster;
  constexpr std::uint32_t kLamplight = 0xE8CC9C, kFadeAtOneBlock = 16320;
  std::uint32_t effects = look.effects & ~(r::kEffectsLamp.mask | r::kEffectsLampCasts.mask);
  if (!outlined) effects &= ~r::kEffectsOutline.mask;
  if (outlined) write_axes(write, r::kOutlineX, *outlined, kPositionFractionBits);
  if (look.lamp != Lamp::kNone) {
    // The shadows of a lamp at the eye could never be seen.
    const bool carried = look.lamp == Lamp::kCarried;
    const auto middle = [](int block) { return block * kOneBlock + kOneBlock / 2; };
    const Vector<std::int64_t> placed{middle(look.lamp_block.x), middle(look.lamp_block.y),
                                      middle(look.lamp_block.z)};
    effects |= r::kEffectsLamp.mask | r::kEffectsLampCasts.put(!carried);
    write_axes(write, r::kLampX, carried ? camera.position : placed);
    const unsigned share = carried ? strength : 256;
    write(r::kLamplight, ((kLamplight & 0xFF00FF) * share >> 8 & 0xFF00FF) |
                             ((kLamplight & 0xFF00) * share >> 8 & 0xFF00));
    write(r::kLampFade, kFadeAtOneBlock / std::max<unsigned>(look.lamp_reach, 1));
  }
  write(r::kShadow, r::kShadowReach.mask);
  write(r::kEffects, effects);
}

// In layers of 8 blocks above the eye's.
int headroom_of(const Camera& camera, const auto& loader) {
  return std::clamp((loader.top() >> 3) - (camera.block().y >> 3), 0, 255);
}

// What follows the camera and the loader, which may be a DesignPreview instead.
void describe_view(const Camera& camera, const auto& loader, const Viewport& viewport,
                   const Look& look, auto write) {
  namespace r = regs::raycaster;
  const Rays rays = viewport.rays(camera);
  write(r::kMode, r::kModeNative.put(viewport.native()) | r::kModeBanded.put(!look.dither) |
                      r::kModeLastRing.put(loader.last_ring()) |
                      r::kModeFirstRing.put(std::min<int>(look.detail, loader.last_ring())));
  write_axes(write, r::kCameraX, camera.position);
  write_axes(write, r::kCornerX, rays.corner);
  write_axes(write, r::kRightX, rays.right);
  write_axes(write, r::kDownX, rays.down);
  write(r::kSharpness, viewport.sharpness());

  const int view = loader.view();
  write(r::kLimits, r::kLimitsView.put(view) | r::kLimitsHeadroom.put(headroom_of(camera, loader)));
  write(r::kShadowCut, 0);
  // In a short view the fog is complete just as rays give up, to hide the edge. In a long one it
  // leaves a sixth of the farthest things, which would else be traced and never seen. Empty space
  // has no landscape to give depth to, so there it only softens the edge.
  const int fog_start = view * (loader.has_terrain() ? 3 : 7) / 8;
  const int fog_depth = view + std::max(view - 400, 0) / 4 - fog_start;
  const int density = std::min((0x1'0000 + fog_depth - 1) / fog_depth, 0xFFFF);
  write(r::kFog, r::kFogStart.put(fog_start) | r::kFogDensity.put(density));
}

// After describe_view(), and only to save time: where the rays to the sun may end.
void describe_shadows(const Camera& camera, const auto& loader, const Daylight& day,
                      const Look& look, auto write) {
  namespace r = regs::raycaster;
  if (r::kEffectsShadows.get(look.effects) == 0 || look.lamp == Lamp::kPlaced) return;
  const int highest = (camera.block().y >> 3) + headroom_of(camera, loader);
  std::uint32_t cuts = 0;
  for (int ring = look.detail; ring < kStoredRings && ring <= loader.last_ring(); ++ring) {
    const int layer = (loader.shadow_ceiling(ring, day.sun) - 1) >> 3;
    cuts |= static_cast<std::uint32_t>(std::clamp(highest - layer, 0, 255)) << 8 * ring;
  }
  write(r::kShadowCut, cuts);
}

// After the rest, for a raycaster that cannot see through water: there is none for `reach` blocks
// round the eye, and fog of its colour hides what is beyond. It is paler towards the surface.
void describe_murk(const Daylight& day, const CellLight& at_eye, int reach, auto write) {
  namespace r = regs::raycaster;
  write(r::kHorizon, murk_in(day, at_eye));
  write(r::kZenith, day.shade(0x70B8E0, {0, 1 << 30, 0}, at_eye));
  write(r::kLimits, r::kLimitsView.put(reach) | r::kLimitsHeadroom.mask);
  write(r::kFog, r::kFogDensity.put(0xFFFF / reach));
}

}  // namespace engine
