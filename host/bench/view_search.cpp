#include "host/bench/view_search.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <random>

#include "engine/render/frame_buffers.hpp"
#include "engine/render/scene.hpp"
#include "engine/storage/memory_flash.hpp"
#include "engine/terrain/probe.hpp"
#include "engine/world/world.hpp"
#include "host/config/camera_text.hpp"
#include "sim/model/raycast/cycle_model.hpp"

namespace host {
namespace {

// A window takes longer to fill than to draw.
constexpr unsigned kCamerasInEachPlace = 5;

// The engine and the raycaster's model, with no CPU between them.
class HostWindow {
 public:
  HostWindow(const engine::Settings& settings, const sim::BoardModel& board)
      : settings_(settings),
        board_(board),
        ram_(board.ram_bytes()),
        arena_(std::span(ram_).first(ram_.size() - kGamesOwnBytes), regs::ram::kBase),
        world_(flash_, arena_, {board.fitted(), static_cast<int>(board.rings)}) {
    settings_.look.effects &= board.fitted();
    world_.open();
    world_.choose_seed(settings.seed);
  }

  TimedView time(const engine::Camera& camera) {
    const engine::Focus focus{camera.block(), settings_.view, camera.yaw};
    for (world_.follow(focus); !world_.settled(); world_.follow(focus)) {
      while (world_.step()) continue;
    }
    const bool native = settings_.resolution != engine::Resolution::kHalf &&
                        engine::has_room_for_native(ram_.size());
    const engine::Look& look = settings_.look;
    sim::raycast::Registers registers;
    const auto write = [&](std::uint32_t at, std::uint32_t value) { registers[at] = value; };
    engine::describe_world(world_.loader().window(), write);
    engine::describe_view(camera, world_.loader(), engine::Viewport(native), look, write);
    const engine::Daylight day = engine::daylight_at(engine::time_of_day(look.minute));
    engine::describe_daylight(day, true, write);
    if (native) engine::describe_shadows(camera, world_.loader(), day, look, write);
    engine::describe_effects(look, camera, std::nullopt, write);
    const sim::raycast::Picture picture =
        sim::raycast::draw_picture(registers, ram_, {}, {.beams = board_.has_beams()});
    return {settings_.seed, camera, picture.counts.rays,
            sim::raycast::estimate_cycles(picture, board_)};
  }

 private:
  static constexpr std::size_t kGamesOwnBytes = 1 << 20, kFlashBytes = 1 << 20;

  engine::Settings settings_;
  sim::BoardModel board_;
  std::vector<std::uint8_t> ram_;
  std::vector<std::uint8_t> flash_bytes_ =
      std::vector<std::uint8_t>(kFlashBytes, engine::storage::Flash::kErased);
  engine::storage::MemoryFlash flash_{flash_bytes_};
  engine::Arena arena_;
  engine::World world_;
};

class RandomCameras {
 public:
  explicit RandomCameras(std::uint32_t seed) : dice_(seed), probe_(seed) {}

  // Where the ground is a lake's bed, the lower heights are under water.
  void move() {
    constexpr int kReach = 4000;
    constexpr std::array kHeights{3, 3, 3, 6, 12, 24, 48, 100};
    do {
      eye_ = {between(-kReach, kReach), 0, between(-kReach, kReach)};
      eye_.y = probe_.ground(eye_.x, eye_.z) + kHeights[dice_() % kHeights.size()];
    } while (engine::kind_of(probe_.block(eye_)) == engine::Kind::kSolid);
  }

  engine::Camera look() {
    const auto middle = [](int at) { return at * engine::kOneBlock + engine::kOneBlock / 2; };
    return {{middle(eye_.x), middle(eye_.y), middle(eye_.z)},
            to_angle(between(-179, 179)),
            to_angle(between(-90, 30))};
  }

 private:
  // The library's distributions differ from one library to the next.
  int between(int least, int most) {
    return least + static_cast<int>(dice_() % static_cast<unsigned>(most - least + 1));
  }

  std::mt19937 dice_;
  engine::Probe probe_;
  engine::Int3 eye_;
};

}  // namespace

std::vector<TimedView> search_views(const engine::Settings& settings, const sim::BoardModel& board,
                                    unsigned cameras) {
  const auto window = std::make_unique<HostWindow>(settings, board);
  const auto random = std::make_unique<RandomCameras>(settings.seed);
  std::vector<TimedView> views;
  while (views.size() < cameras) {
    if (views.size() % kCamerasInEachPlace == 0) random->move();
    views.push_back(window->time(random->look()));
  }
  std::ranges::stable_sort(views, std::ranges::greater{}, &TimedView::cycles);
  return views;
}

}  // namespace host
