#include "sim/model/raycast/tiles.hpp"

#include <algorithm>
#include <vector>

#include "sim/model/raycast/beams.hpp"
#include "sim/model/raycast/occlusion.hpp"
#include "sim/model/raycast/shader.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

// The packets that fly together make a tile, or half of one.
constexpr unsigned kTilePackets = Picture::kTileWidth * kBandRows / kPacketRays;
constexpr unsigned kPacketsDown = kBandRows / kPacketHeight;
static_assert(kTilePackets % kFlockPackets == 0);

struct Scene {
  Scene(const Registers& registers, std::span<const std::uint8_t> ram, bool with_beams)
      : has_beams(with_beams), settings(registers), window(registers, ram) {
    set_up_sun(settings, to_sun);
  }

  bool has_beams;
  Settings settings;
  Window window;
  Space space{settings, window};
  Rays to_sun;
  std::vector<Box> boxes = read_boxes(settings, window);
};

// The pixels of one packet.
struct alignas(sizeof(Vector)) Pixels {
  Vector x, y;
  Headings headings;
};
using TilePixels = std::array<Pixels, kTilePackets>;

// All that a packet needs but its flights.
struct alignas(sizeof(Vector)) Packet {
  const Pixels* pixels;
  BoxPixels boxes;
  Fragments fragments;
  Layers layers;
  bool has_event;
};

struct Flock {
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
  find_materials(scene.window, events, found.materials);
  find_texels(settings, events, found.materials, packet.pixels->headings, found.texels);
  if (settings.occlusion) find_occlusion(scene.space, events, found.occlusion);
  if (settings.daylight) find_lights(settings, events, found.lights, to_sun, to_lamp);
  if (settings.light) find_smooth_light(settings, scene.window, events, found.stored);
  if (settings.plain_light) find_plain_light(scene.window, events, found.stored);
  if (settings.normals)
    find_rounding(settings, scene.window, events, found.materials, found.rounding);
}

INLINED Mask is_scattered(const Events& events) {
  const Cells cell = cells_at(events.texel, events.ring);
  const Vector brick = (cell.x >> 2 ^ cell.y >> 2 << 9 ^ cell.z >> 2 << 18) & events.has_material();
  return events.has_material() & ~equal(brick, to_left(brick));
}

// Takes every ray to its next event, and shades that. Returns whether any goes on.
INLINED bool draw_layer(const Scene& scene, Flock& flock, SunRays& sun, FrameCounts& counts) {
  const Settings& settings = scene.settings;
  fly(settings, scene.space, Purpose::kSight, flock.sight);
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = flock.packets[n];
    Events& events = packet.fragments.events;
    flock.to_sun[n].wanted = flock.to_lamp[n].alive = flock.to_lamp[n].passes = Vector{};
    packet.has_event = any(flock.sight[n].alive);
    if (!packet.has_event) continue;
    counts.events += count(flock.sight[n].alive);
    report(scene.space, flock.sight[n], events);
  }
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = flock.packets[n];
    Events& events = packet.fragments.events;
    if (!packet.has_event || !any(events.has_material())) continue;
    counts.hits += count(events.hits);
    events.on_ledge = Mask{};
    if (any(events.at_seam)) {
      const auto& [x, y, z] = flock.sight[n].axes;
      const Mask along_x = less(z.crossed(), x.crossed());
      events.turn_seams(select(along_x, all(kPlaneX), all(kPlaneZ)),
                        select(along_x, x.negative, z.negative));
    }
    examine(scene, packet, flock.to_sun[n], flock.to_lamp[n]);
    const Mask scattered = is_scattered(events);
    const CellLight& light = packet.fragments.stored;
    counts.scattered += count(scattered);
    counts.scattered_in_shade += count(scattered & light.in_page);
    counts.smoothed += light.smoothed;
    counts.bounced += light.bounced;
  }
  const bool lamp_casts = settings.lamp && settings.lamp_casts;
  if (lamp_casts) fly(settings, scene.space, Purpose::kShadow, flock.to_lamp);
  sun.answer(flock.to_sun, counts);
  Mask alive{};
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = flock.packets[n];
    if (!packet.has_event) continue;
    packet.fragments.lights.sun &= ~flock.to_sun[n].blocked;
    if (lamp_casts) {
      counts.shadow_rays += count(flock.to_lamp[n].alive);
      counts.shadow_passes += sum(flock.to_lamp[n].passes);
      packet.fragments.lights.lamp &= ~flock.to_lamp[n].is_blocked();
    }
    shade(settings, packet.pixels->headings, packet.boxes, packet.fragments, packet.layers);
    alive |= flock.sight[n].alive;
  }
  return any(alive);
}

INLINED void draw_flock(const Scene& scene, const Course& course, const Pixels* pixels,
                        Flock& flock, SunRays& sun, FrameCounts& counts, Picture& picture) {
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Packet& packet = flock.packets[n];
    packet.pixels = &pixels[n];
    packet.layers = Layers{};
    Rays rays;
    set_up(pixels[n].headings, rays);
    launch(scene.settings, course, rays, all_if(true), flock.sight[n]);
    draw_boxes(scene.settings, scene.boxes, pixels[n].x, pixels[n].y, packet.boxes, counts);
  }
  while (draw_layer(scene, flock, sun, counts)) continue;
  Vector passes{};
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    Vector colours;
    dither(scene.settings, flock.packets[n].layers, pixels[n].x, pixels[n].y, colours);
    const std::size_t corner = pixels[n].y[0] * picture.width + pixels[n].x[0];
    store_rows(colours, &picture.pixels[corner], picture.width);
    store_rows(flock.sight[n].passes, &picture.passes[corner], picture.width);
    passes += flock.sight[n].passes;
  }
  counts.rays += kFlockPackets * kPacketRays;
  counts.passes += sum(passes);
}

// Aims the tile's rays, and returns the beam round them.
INLINED Beam aim_tile(const Settings& settings, unsigned left, unsigned top, TilePixels& tile) {
  Triple low{all(8191), all(8191), all(8191)}, high{};
  for (unsigned n = 0; Pixels& pixels : tile) {
    const unsigned column = n / (2 * kPacketsDown) * 2 + n % 2, row = n / 2 % kPacketsDown;
    pixels.x = left + column * kPacketWidth + ray_numbers() % kPacketWidth;
    pixels.y = top + row * kPacketHeight + ray_numbers() / kPacketWidth;
    aim(settings, pixels.x, pixels.y, pixels.headings);
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
      low[axis] = least(low[axis], rank_of(pixels.headings, axis));
      high[axis] = most(high[axis], rank_of(pixels.headings, axis));
    }
    ++n;
  }
  Beam beam{.least = {8191, 8191, 8191}, .greatest = {}, .ring = settings.first_ring};
  for (unsigned axis = 0; axis < 3; ++axis) {
    for (unsigned i = 0; i < kPacketRays; ++i) {
      beam.least[axis] = std::min(beam.least[axis], low[axis][i]);
      beam.greatest[axis] = std::max(beam.greatest[axis], high[axis][i]);
    }
  }
  return beam;
}

// Draws the kBandRows rows from `top` down.
FOR_EACH_CPU void draw_band(const Scene& scene, unsigned top, Picture& picture) {
  const unsigned tiles_across = picture.width / Picture::kTileWidth;
  Flock flock{};
  SunRays sun(scene.settings, scene.space, scene.to_sun);
  Course course = primary_course(scene.settings);
  std::array<TilePixels, kBeamsInAFlock> tiles;
  std::array<Beam, kBeamsInAFlock> beams;
  for (unsigned first = 0; first < tiles_across; first += kBeamsInAFlock) {
    const unsigned count = std::min(kBeamsInAFlock, tiles_across - first);
    for (unsigned n = 0; n < count; ++n) {
      beams[n] = aim_tile(scene.settings, (first + n) * Picture::kTileWidth, top, tiles[n]);
    }
    if (scene.has_beams) trace_beams(scene.settings, scene.space, std::span(beams).first(count));
    for (unsigned n = 0; n < count; ++n) {
      FrameCounts& counts = picture.tiles[top / kBandRows * tiles_across + first + n];
      counts.passes = counts.beam_passes = beams[n].passes;
      course.ring = all(beams[n].ring);
      course.start = all(beams[n].start);
      for (unsigned packet = 0; packet < kTilePackets; packet += kFlockPackets) {
        draw_flock(scene, course, &tiles[n][packet], flock, sun, counts, picture);
      }
    }
  }
}

}  // namespace

BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram,
                         bool beams) {
  return [scene = std::make_shared<const Scene>(registers, ram, beams)](
             unsigned top, Picture& picture) { draw_band(*scene, top, picture); };
}

}  // namespace sim::raycast::inline PACKETS
