#include "sim/model/raycast/raycast_model.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <mutex>
#include <thread>
#include <vector>

#include "sim/model/raycast/settings.hpp"
#include "sim/model/raycast/tiles.hpp"

namespace sim::raycast {
namespace {

// Beyond this, starting the threads for each frame costs more than they save.
constexpr unsigned kMostThreads = 8;

BandPainter band_painter_for(const Registers& registers, std::span<const std::uint8_t> ram,
                             [[maybe_unused]] Packets packets) {
#ifdef __x86_64__
  // Every processor with these has the rest that packet.hpp asks for.
  if (packets == Packets::kWidest && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512bw")) {
    return wide::band_painter(registers, ram);
  }
#endif
  return narrow::band_painter(registers, ram);
}

}  // namespace

Picture draw_picture(const Registers& registers, std::span<const std::uint8_t> ram, FrameSize size,
                     Packets packets) {
  const BandPainter draw_band = band_painter_for(registers, ram, packets);
  const unsigned divisor = Settings(registers).native ? 1 : 2, height = size.height / divisor;
  Picture picture;
  picture.width = size.width / divisor;
  picture.pixels.resize(std::size_t{picture.width} * height);
  picture.passes.resize(picture.pixels.size());

  std::atomic<unsigned> next_top = 0;
  std::mutex totals;
  const auto draw_bands = [&] {
    FrameCounts counts;
    for (unsigned top = 0; (top = next_top.fetch_add(kBandRows)) < height;) {
      draw_band(top, picture, counts);
    }
    const std::lock_guard lock(totals);
    picture.counts += counts;
  };
  {
    static const unsigned threads =
        std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
    std::vector<std::jthread> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.emplace_back(draw_bands);
    draw_bands();
  }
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

FrameCounts draw_frame(const Registers& registers, std::span<std::uint8_t> ram, FrameSize size) {
  const Picture picture = draw_picture(registers, ram, size);
  store_picture(picture, registers, ram);
  return picture.counts;
}

std::uint32_t estimate_cycles(const FrameCounts& counts, const BoardModel& board) {
  // The slowest stage sets the pace, but which that is changes across a frame: hence a soft
  // maximum. Waiting for the SDRAM adds much the same at either resolution, since both touch the
  // same nodes. The effects' shader remembers most materials.
  constexpr std::uint32_t kWaiting = 70'000;
  const std::uint32_t shading =
      std::max(3 * counts.events, board.effects ? 0 : counts.events + 3 * counts.hits);
  const std::uint32_t traversal = (counts.passes + counts.rays) / board.lanes;
  const std::uint32_t shadows = counts.shadow_passes * 5 / 8;  // two lanes, four fifths full
  double fourth_powers = 0;
  for (const double cycles : {shading, traversal, shadows}) {
    fourth_powers += cycles * cycles * cycles * cycles;
  }
  return static_cast<std::uint32_t>(std::sqrt(std::sqrt(fourth_powers))) + kWaiting;
}

}  // namespace sim::raycast
