// The raycaster's settings for one frame. It touches no hardware, so the host can use it too.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/camera.hpp"
#include "engine/loader.hpp"
#include "gen/regs.hpp"

namespace game {

// Calls `write(address, value)` for the registers that never change: the tables and the light.
void describe_world(const engine::Window& window, auto write) {
  namespace r = regs::raycaster;
  const engine::Window::Tables tables = window.tables();
  write(r::kRegionNodes, tables.region_nodes);
  write(r::kChunkNodes, tables.chunk_nodes);
  write(r::kBrickNodes, tables.brick_nodes);
  write(r::kChunkTable, tables.chunk_table);
  write(r::kColourTable, tables.colour_table);

  // Mid-morning: the sun is high in the south-east, which is towards +x and +z.
  write(r::kLightX, r::kLightXNegative.put(156) | r::kLightXPositive.put(236));
  write(r::kLightY, r::kLightYNegative.put(120) | r::kLightYPositive.put(255));
  write(r::kLightZ, r::kLightZNegative.put(180) | r::kLightZPositive.put(208));
  write(r::kHorizon, 0xC4DCF2);
  write(r::kZenith, 0x0A58C8);
}

// The same for those that follow the camera and the loader.
void describe_view(const engine::Camera& camera, const engine::Loader& loader, bool native,
                   auto write) {
  namespace r = regs::raycaster;
  const auto write_vector = [&](std::uint32_t first, const auto& vector) {
    write(first, static_cast<std::uint32_t>(vector.x));
    write(first + 4, static_cast<std::uint32_t>(vector.y));
    write(first + 8, static_cast<std::uint32_t>(vector.z));
  };
  const int halvings = native ? 0 : 1;
  const engine::Rays rays =
      camera.rays(regs::kScreenWidth >> halvings, regs::kScreenHeight >> halvings);
  write(r::kMode, r::kModeNative.put(native ? 1 : 0) | r::kModeLastRing.put(loader.last_ring()));
  write_vector(r::kCameraX, camera.position);
  write_vector(r::kCornerX, rays.corner);
  write_vector(r::kRightX, rays.right);
  write_vector(r::kDownX, rays.down);

  const int view = loader.view();
  const int headroom = std::clamp((loader.top() >> 3) - (camera.block().y >> 3), 0, 127);
  write(r::kLimits, r::kLimitsView.put(view) | r::kLimitsHeadroom.put(headroom));
  // In a short view the fog is complete just as rays give up, to hide the edge. In a long one it
  // leaves a sixth of the farthest things, which would else be traced and never seen.
  const int fog_start = view * 3 / 8, fog_depth = view + std::max(view - 400, 0) / 4 - fog_start;
  const int density = std::min((0x1'0000 + fog_depth - 1) / fog_depth, 0xFFFF);
  write(r::kFog, r::kFogStart.put(fog_start) | r::kFogDensity.put(density));
}

}  // namespace game
