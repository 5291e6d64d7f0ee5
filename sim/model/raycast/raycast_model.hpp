// The raycaster as a function of its registers and the SDRAM, bit for bit as the RTL computes it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gen/regs.hpp"

namespace sim::raycast {

// The raycaster's settings, addressed as the CPU addresses them.
class Registers {
 public:
  std::uint32_t& operator[](std::uint32_t address) { return words_.at(index(address)); }
  std::uint32_t operator[](std::uint32_t address) const { return words_.at(index(address)); }

 private:
  static constexpr std::size_t index(std::uint32_t address) {
    return (address - regs::raycaster::kBase) / 4;
  }
  std::array<std::uint32_t, (regs::raycaster::kStars - regs::raycaster::kBase) / 4 + 1> words_{};
};

struct FrameCounts {
  std::uint32_t rays = 0;
  std::uint32_t hits = 0;         // as the RTL counts them
  std::uint32_t passes = 0;       // likewise: those of shadow rays are not among them
  std::uint32_t beam_passes = 0;  // those are
  std::uint32_t shadow_rays = 0, shadow_passes = 0;
  std::uint32_t box_pixels = 0;  // within the bounds of each moving box
  std::uint32_t events = 0;      // each ray's end, and each way into water or glass
  // Events in another brick than that of the ray to their left, in runs of four pixels. Where there
  // are many, the caches miss.
  std::uint32_t scattered = 0;
  // Events that read their light from four cells, and those that read what has bounced.
  std::uint32_t smoothed = 0, bounced = 0;
  std::uint32_t scattered_in_shade = 0;  // of the scattered, those whose light is in a page

  FrameCounts& operator+=(const FrameCounts& more) {
    rays += more.rays;
    hits += more.hits;
    passes += more.passes;
    beam_passes += more.beam_passes;
    box_pixels += more.box_pixels;
    shadow_rays += more.shadow_rays;
    shadow_passes += more.shadow_passes;
    events += more.events;
    scattered += more.scattered;
    smoothed += more.smoothed;
    bounced += more.bounced;
    scattered_in_shade += more.scattered_in_shade;
    return *this;
  }
};

// Of a native frame: the RTL's Width and Height parameters, which are multiples of 32 and 16.
struct FrameSize {
  unsigned width = regs::kScreenWidth;
  unsigned height = regs::kScreenHeight;
};

struct Picture {
  static constexpr unsigned kTileWidth = 16, kTileHeight = 8;

  unsigned width = 0;
  std::vector<std::uint16_t> pixels;  // RGB565, row after row
  std::vector<std::uint16_t> passes;  // for each pixel
  FrameCounts counts;
  std::vector<FrameCounts> tiles;  // for each of the RTL's, row after row
};

// How a frame is traced. The picture is the same.
struct Method {
  bool beams = true;           // as at Pace 1
  bool widest_packets = true;  // that the host has
};

// The size of `ram` is a power of two, and addresses wrap at it. Uses every core of the host.
Picture draw_picture(const Registers& registers, std::span<const std::uint8_t> ram,
                     FrameSize size = {}, Method method = {});

// Into `ram`, at the target address.
void store_picture(const Picture& picture, const Registers& registers, std::span<std::uint8_t> ram);
// Both of those.
FrameCounts draw_frame(const Registers& registers, std::span<std::uint8_t> ram, FrameSize size = {},
                       Method method = {});

}  // namespace sim::raycast
