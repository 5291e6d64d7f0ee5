#include "sim/raycast/raycast_model.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <thread>
#include <vector>

#include "sim/raycast/occlusion.hpp"
#include "sim/raycast/shader.hpp"

namespace sim::raycast {
namespace {

// Beyond this, starting the threads for each frame costs more than they save.
constexpr unsigned kMostThreads = 8;

struct Scene {
  Settings settings;
  Window window;
  Course course;
  std::vector<Box> boxes;
};

void examine(const Scene& scene, const Headings& headings, Fragments& found, FrameCounts& counts) {
  const auto& [settings, window, course, boxes] = scene;
  const Events& events = found.events;
  found.occlusion = Vector{};
  found.lights = Lights{};
  if (!any(events.has_material())) return;
  find_materials(window, events, found.materials);
  find_texels(settings, events, found.materials, headings, found.texels);
  if (settings.occlusion) find_occlusion(window, events, found.occlusion);
  if (settings.daylight)
    counts.shadow_passes += find_lights(settings, window, events, found.lights);
}

// Draws the kPacketHeight rows from `top` down.
FOR_EACH_CPU void draw_band(const Scene& scene, unsigned top, Picture& picture,
                            FrameCounts& counts) {
  const Vector number{0, 1, 2, 3, 4, 5, 6, 7};
  const Vector y = top + number / kPacketWidth;
  Fragments fragments{};
  for (unsigned left = 0; left < picture.width; left += kPacketWidth) {
    const Vector x = left + number % kPacketWidth;
    Headings headings;
    aim(scene.settings, x, y, headings);
    Rays rays;
    set_up(headings, rays);
    BoxPixels boxes;
    draw_boxes(scene.boxes, x, y, boxes);

    Flight flight{};
    Layers layers;
    for (flight.flying = all_if(true); any(flight.flying);) {
      counts.events += count(flight.flying);
      fly(scene.settings, scene.window, scene.course, rays, flight, fragments.events);
      counts.hits += count(fragments.events.hits);
      examine(scene, headings, fragments, counts);
      shade(scene.settings, headings, boxes, fragments, layers);
    }

    Vector pixels;
    dither(scene.settings, layers, x, y, pixels);
    for (unsigned i = 0; i < kPacketRays; ++i) {
      picture.pixels[y[i] * picture.width + x[i]] = pixels[i];
      picture.passes[y[i] * picture.width + x[i]] = flight.passes[i];
    }
    counts.rays += kPacketRays;
    counts.passes += sum(flight.passes);
  }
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
  const Settings settings(registers);
  const Window window(registers, ram);
  const Scene scene{settings, window, primary_course(settings), read_boxes(settings, window)};
  const unsigned divisor = settings.native ? 1 : 2, height = size.height / divisor;
  Picture picture;
  picture.width = size.width / divisor;
  picture.pixels.resize(std::size_t{picture.width} * height);
  picture.passes.resize(picture.pixels.size());

  std::atomic<unsigned> next_top = 0;
  std::mutex totals;
  const auto draw_bands = [&] {
    FrameCounts counts;
    for (unsigned top = 0; (top = next_top.fetch_add(kPacketHeight)) < height;) {
      draw_band(scene, top, picture, counts);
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

FrameCounts draw_frame(const Registers& registers, std::span<std::uint8_t> ram, FrameSize size) {
  namespace r = regs::raycaster;
  const Picture picture = draw_picture(registers, ram, size);
  store(picture.pixels, ram, registers[r::kTarget] & r::kTargetLine.mask);
  return picture.counts;
}

std::uint32_t estimate_cycles(const FrameCounts& counts, unsigned lanes) {
  // The slowest part of the pipeline sets the pace. Waiting for the SDRAM adds much the same at
  // either resolution, since both touch the same nodes.
  constexpr std::uint32_t kWaiting = 150'000, kShadowLanes = 2;
  const std::uint32_t shading = 3 * counts.events;
  const std::uint32_t traversal = (counts.passes + counts.rays) / lanes;
  const std::uint32_t shadows = counts.shadow_passes / kShadowLanes;
  const std::uint32_t materials = counts.events + 3 * counts.hits;
  return std::max({shading, traversal, shadows, materials}) + kWaiting;
}

}  // namespace sim::raycast
