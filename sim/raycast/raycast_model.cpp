#include "sim/raycast/raycast_model.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

#include "sim/raycast/shader.hpp"

namespace sim::raycast {
namespace {

constexpr unsigned kPacketSide = 4;
static_assert(kPacketSide * kPacketSide == kPacketRays);

// Beyond this, starting the threads for each frame costs more than they save.
constexpr unsigned kMostThreads = 8;

// Draws the kPacketSide rows from `top` down.
FrameCounts draw_band(const Registers& registers, const Window& window, unsigned top,
                      Picture& picture) {
  const unsigned width = picture.width;
  FrameCounts counts;
  RayPacket rays{};
  EndingPacket endings{};
  for (unsigned left = 0; left < width; left += kPacketSide) {
    const auto x = [left](unsigned i) { return left + i % kPacketSide; };
    const auto y = [top](unsigned i) { return top + i / kPacketSide; };
    for (unsigned i = 0; i < kPacketRays; ++i) {
      rays[i] = set_up_ray(pixel_direction(registers, x(i), y(i)));
    }
    trace(registers, window, rays, endings);
    for (unsigned i = 0; i < kPacketRays; ++i) {
      const unsigned pixel = y(i) * width + x(i);
      picture.pixels[pixel] = shade(registers, window, rays[i], endings[i], x(i), y(i));
      picture.passes[pixel] = endings[i].passes;
      counts.passes += endings[i].passes;
      counts.hits += endings[i].hit ? 1 : 0;
    }
  }
  return counts;
}

void store(std::span<const std::uint16_t> picture, std::span<std::uint8_t> ram,
           std::uint32_t address) {
  for (auto bytes = std::as_bytes(picture); !bytes.empty();) {
    address &= ram.size() - 1;
    const std::size_t size = std::min(bytes.size(), ram.size() - address);
    std::memcpy(&ram[address], bytes.data(), size);
    bytes = bytes.subspan(size);
    address += size;
  }
}

}  // namespace

Picture draw_picture(const Registers& registers, std::span<const std::uint8_t> ram,
                     FrameSize size) {
  namespace r = regs::raycaster;
  const unsigned divisor = r::kModeNative.get(registers[r::kMode]) != 0 ? 1 : 2;
  const unsigned width = size.width / divisor, height = size.height / divisor;
  const Window window(registers, ram);
  Picture picture;
  picture.width = width;
  picture.pixels.resize(std::size_t{width} * height);
  picture.passes.resize(picture.pixels.size());

  std::atomic<unsigned> next_top = 0, hits = 0, passes = 0;
  const auto draw_bands = [&] {
    for (unsigned top = 0; (top = next_top.fetch_add(kPacketSide)) < height;) {
      const FrameCounts band = draw_band(registers, window, top, picture);
      hits += band.hits;
      passes += band.passes;
    }
  };
  {
    static const unsigned threads =
        std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
    std::vector<std::jthread> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.emplace_back(draw_bands);
    draw_bands();
  }
  picture.counts = {width * height, hits, passes};
  return picture;
}

FrameCounts draw_frame(const Registers& registers, std::span<std::uint8_t> ram, FrameSize size) {
  namespace r = regs::raycaster;
  const Picture picture = draw_picture(registers, ram, size);
  store(picture.pixels, ram, registers[r::kTarget] & r::kTargetLine.mask);
  return picture.counts;
}

std::uint32_t estimate_cycles(const FrameCounts& counts, unsigned lanes) {
  // The slowest of set-up, the lanes and the material ring sets the pace. Waiting for the SDRAM
  // adds much the same at either resolution, since both touch the same nodes.
  constexpr std::uint32_t kWaiting = 150'000;
  const std::uint32_t set_up = 3 * counts.rays;
  const std::uint32_t traversal = (counts.passes + counts.rays) / lanes;
  const std::uint32_t materials = counts.rays + 3 * counts.hits;
  return std::max({set_up, traversal, materials}) + kWaiting;
}

}  // namespace sim::raycast
