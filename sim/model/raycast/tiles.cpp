#include "sim/model/raycast/tiles.hpp"

#include <vector>

#include "sim/model/raycast/occlusion.hpp"
#include "sim/model/raycast/shader.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

// The packets that fly together make a tile.
constexpr unsigned kTileWidth = 2 * kPacketWidth;
static_assert(kFlockPackets * kPacketRays == kTileWidth * kBandRows);

struct Scene {
  Scene(const Registers& registers, std::span<const std::uint8_t> ram)
      : settings(registers), window(registers, ram) {
    set_up_sun(settings, to_sun);
  }

  Settings settings;
  Window window;
  Space space{settings, window};
  Course course = primary_course(settings);
  Rays to_sun;
  std::vector<Box> boxes = read_boxes(settings, window);
};

// All that a packet needs but its flights.
struct alignas(sizeof(Vector)) Packet {
  Vector x, y;
  Headings headings;
  BoxPixels boxes;
  Fragments fragments;
  Layers layers;
  bool has_event;
};

struct Tile {
  std::array<Packet, kFlockPackets> packets;
  std::array<Flight, kFlockPackets> sight, to_lamp;
  std::array<SunQuestion, kFlockPackets> to_sun;
};

INLINED void examine(const Scene& scene, Packet& packet, SunQuestion& to_sun, Flight& to_lamp) {
  const Settings& settings = scene.settings;
  Fragments& found = packet.fragments;
  const Events& events = found.events;
  found.occlusion = Vector{};
  found.lights = Lights{};
  if (!any(events.has_material())) return;
  find_materials(scene.window, events, found.materials);
  find_texels(settings, events, found.materials, packet.headings, found.texels);
  if (settings.occlusion) find_occlusion(scene.space, events, found.occlusion);
  if (settings.daylight) find_lights(settings, events, found.lights, to_sun, to_lamp);
}

INLINED Mask is_scattered(const Events& events) {
  const Cells cell = cells_at(events.texel, events.ring);
  const Vector brick = (cell.x >> 2 ^ cell.y >> 2 << 9 ^ cell.z >> 2 << 18) & events.has_material();
  const Vector to_left =
      gathered([&](unsigned i) INLINED_LAMBDA { return brick[i % kPacketWidth == 0 ? i : i - 1]; });
  return events.has_material() & ~equal(brick, to_left);
}

// Takes every ray to its next event, and shades that. Returns whether any goes on.
INLINED bool draw_layer(const Scene& scene, Tile& tile, SunRays& sun, FrameCounts& counts) {
  fly(scene.settings, scene.space, Purpose::kSight, tile.sight);
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = tile.packets[n];
    tile.to_sun[n].wanted = tile.to_lamp[n].alive = tile.to_lamp[n].passes = Vector{};
    packet.has_event = any(tile.sight[n].alive);
    if (!packet.has_event) continue;
    counts.events += count(tile.sight[n].alive);
    counts.hits += count(tile.sight[n].hits);
    report(tile.sight[n], packet.fragments.events);
    packet.fragments.events.level_seams();
    counts.scattered += count(is_scattered(packet.fragments.events));
    examine(scene, packet, tile.to_sun[n], tile.to_lamp[n]);
  }
  fly(scene.settings, scene.space, Purpose::kShadow, tile.to_lamp);
  counts.shadow_passes += sun.answer(tile.to_sun);
  Mask alive{};
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = tile.packets[n];
    if (!packet.has_event) continue;
    counts.shadow_passes += sum(tile.to_lamp[n].passes);
    packet.fragments.lights.sun &= ~tile.to_sun[n].blocked;
    packet.fragments.lights.lamp &= ~tile.to_lamp[n].is_blocked();
    shade(scene.settings, packet.headings, packet.boxes, packet.fragments, packet.layers);
    alive |= tile.sight[n].alive;
  }
  return any(alive);
}

// Draws the kBandRows rows from `top` down.
FOR_EACH_CPU void draw_band(const Scene& scene, unsigned top, Picture& picture) {
  const Vector number = ray_numbers();
  Tile tile{};
  SunRays sun(scene.settings, scene.space, scene.to_sun);
  for (unsigned left = 0; left < picture.width; left += kTileWidth) {
    FrameCounts& counts =
        picture.tiles[(top / kBandRows * picture.width + left) / Picture::kTileWidth];
    for (unsigned n = 0; n < kFlockPackets; ++n) {
      Packet& packet = tile.packets[n];
      packet.x = left + n % 2 * kPacketWidth + number % kPacketWidth;
      packet.y = top + n / 2 * kPacketHeight + number / kPacketWidth;
      packet.layers = Layers{};
      aim(scene.settings, packet.x, packet.y, packet.headings);
      Rays rays;
      set_up(packet.headings, rays);
      launch(scene.course, rays, all_if(true), tile.sight[n]);
      draw_boxes(scene.settings, scene.boxes, packet.x, packet.y, packet.boxes);
    }
    while (draw_layer(scene, tile, sun, counts)) continue;
    for (unsigned n = 0; n < kFlockPackets; ++n) {
      const Packet& packet = tile.packets[n];
      Vector pixels;
      dither(scene.settings, packet.layers, packet.x, packet.y, pixels);
      for (unsigned i = 0; i < kPacketRays; ++i) {
        const std::size_t at = packet.y[i] * picture.width + packet.x[i];
        picture.pixels[at] = pixels[i];
        picture.passes[at] = tile.sight[n].passes[i];
      }
      counts.rays += kPacketRays;
      counts.passes += sum(tile.sight[n].passes);
    }
  }
}

}  // namespace

BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram) {
  return [scene = std::make_shared<const Scene>(registers, ram)](unsigned top, Picture& picture) {
    draw_band(*scene, top, picture);
  };
}

}  // namespace sim::raycast::inline PACKETS
