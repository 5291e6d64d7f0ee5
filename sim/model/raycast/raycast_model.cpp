#include "sim/model/raycast/raycast_model.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

#include "sim/model/raycast/settings.hpp"
#include "sim/model/raycast/tiles.hpp"

namespace sim::raycast {
namespace {

// Beyond this, starting the threads for each frame costs more than they save.
constexpr unsigned kMostThreads = 8;

BandPainter band_painter_for(const Registers& registers, std::span<const std::uint8_t> ram,
                             Method method) {
#ifdef __x86_64__
  // Every processor with these has the rest that packet.hpp asks for.
  if (method.widest_packets && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512bw")) {
    return wide::band_painter(registers, ram, method.beams);
  }
#endif
  return narrow::band_painter(registers, ram, method.beams);
}

}  // namespace

Picture draw_picture(const Registers& registers, std::span<const std::uint8_t> ram, FrameSize size,
                     Method method) {
  const BandPainter draw_band = band_painter_for(registers, ram, method);
  const unsigned divisor = Settings(registers).native ? 1 : 2, height = size.height / divisor;
  Picture picture;
  picture.width = size.width / divisor;
  picture.pixels.resize(std::size_t{picture.width} * height);
  picture.passes.resize(picture.pixels.size());
  picture.tiles.resize(picture.pixels.size() / Picture::kTileWidth / Picture::kTileHeight);

  std::atomic<unsigned> next_top = 0;
  const auto draw_bands = [&] {
    for (unsigned top = 0; (top = next_top.fetch_add(kBandRows)) < height;) draw_band(top, picture);
  };
  {
    static const unsigned threads =
        std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
    std::vector<std::jthread> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.emplace_back(draw_bands);
    draw_bands();
  }
  for (const FrameCounts& tile : picture.tiles) picture.counts += tile;
  return picture;
}

void store_picture(const Picture& picture, const Registers& registers,
                   std::span<std::uint8_t> ram) {
  std::uint32_t address = registers[regs::raycaster::kTarget] & regs::raycaster::kTargetLine.mask;
  for (auto bytes = std::as_bytes(std::span(picture.pixels)); !bytes.empty();) {
    address &= ram.size() - 1;
    const std::size_t size = std::min(bytes.size(), ram.size() - address);
    std::memcpy(&ram[address], bytes.data(), size);
    bytes = bytes.subspan(size);
    address += size;
  }
}

FrameCounts draw_frame(const Registers& registers, std::span<std::uint8_t> ram, FrameSize size,
                       Method method) {
  const Picture picture = draw_picture(registers, ram, size, method);
  store_picture(picture, registers, ram);
  return picture.counts;
}

}  // namespace sim::raycast
