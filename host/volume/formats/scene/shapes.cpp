#include "host/volume/formats/scene/shapes.hpp"

#include <vector>

namespace volume {
namespace {

using namespace engine::blocks;

constexpr Box kWhole{{}, {Design::kSide, Design::kSide, Design::kSide}};

// Later parts replace earlier ones.
struct Part {
  Box box;
  Block block = Design::kInherit;
};

Design drawn(std::initializer_list<Part> parts) {
  Design design;
  for (const Part& part : parts) {
    part.box.for_each([&](Int3 at) { design.cells[Design::index(at.x, at.y, at.z)] = part.block; });
  }
  return design;
}

constexpr Part box(Int3 low, Int3 high, Block block = Design::kInherit) {
  return {{low, high}, block};
}

// clang-format off
std::vector<Shape> draw_shapes() {
  const Part cube{kWhole}, slab = box({0, 0, 0}, {8, 4, 8}), plate = box({0, 0, 0}, {8, 1, 8});
  const Part pole = box({3, 3, 0}, {5, 5, 8});
  const Part basin = box({0, 5, 0}, {8, 8, 8}), funnel = box({2, 2, 2}, {6, 5, 6});
  return {
      {"fronted", drawn({cube, box({2, 2, 7}, {6, 5, 8}, kCoal)})},
      {"lidded", drawn({cube, box({1, 1, 7}, {7, 7, 8}, kPlanks)})},
      {"banded", drawn({cube, box({0, 0, 2}, {8, 8, 3}, kCoal)})},
      {"tile", drawn({cube, box({0, 0, 0}, {3, 8, 3}, kPlaster)})},
      {"face", drawn({cube, box({1, 5, 7}, {3, 6, 8}, kCoal), box({5, 5, 7}, {7, 6, 8}, kCoal),
                      box({2, 2, 7}, {6, 3, 8}, kCoal)})},
      {"skull", drawn({box({2, 0, 2}, {6, 4, 6}), box({2, 2, 5}, {3, 3, 6}, kCoal),
                       box({5, 2, 5}, {6, 3, 6}, kCoal)})},
      {"wall_skull", drawn({box({2, 2, 0}, {6, 6, 4}), box({2, 4, 3}, {3, 5, 4}, kCoal),
                            box({5, 4, 3}, {6, 5, 4}, kCoal)})},
      {"statue", drawn({box({3, 0, 3}, {5, 2, 5}), box({1, 2, 3}, {7, 4, 5}),
                        box({2, 4, 2}, {6, 7, 6}), box({3, 4, 6}, {5, 6, 7})})},
      {"strongbox", drawn({box({1, 0, 1}, {7, 7, 7}), box({3, 3, 7}, {5, 5, 8}, kMetal)})},
      {"bed", drawn({slab, box({0, 0, 0}, {8, 4, 1}, kPlanks)})},
      {"bed_head", drawn({slab, box({0, 2, 5}, {8, 4, 8}, kCloth)})},
      {"bench", drawn({slab, box({1, 4, 3}, {7, 5, 4}, kMetal)})},
      {"lectern", drawn({plate, box({2, 1, 2}, {6, 6, 6}), box({0, 6, 1}, {8, 7, 7}),
                         box({0, 7, 1}, {8, 8, 3})})},
      {"anvil", drawn({box({1, 0, 1}, {7, 2, 7}), box({3, 2, 2}, {5, 5, 6}),
                       box({2, 5, 0}, {6, 8, 8})})},
      {"wheel", drawn({box({1, 3, 0}, {7, 5, 6}, kLog), box({2, 0, 0}, {6, 8, 2}, kAir),
                       box({2, 1, 2}, {6, 7, 8})})},
      {"bell", drawn({box({0, 7, 3}, {8, 8, 5}, kLog), box({3, 4, 3}, {5, 7, 5}),
                      box({2, 2, 2}, {6, 4, 6})})},
      {"hopper", drawn({basin, funnel, box({3, 2, 6}, {5, 4, 8})})},
      {"hopper_down", drawn({basin, funnel, box({3, 0, 3}, {5, 2, 5})})},
      {"piston_head", drawn({pole, box({0, 0, 6}, {8, 8, 8})})},
      {"pole", drawn({pole, box({2, 2, 0}, {6, 6, 1})})},
      {"spike", drawn({box({3, 3, 0}, {5, 5, 4}), box({3, 3, 4}, {4, 4, 7})})},
      {"crystal", drawn({box({3, 3, 0}, {5, 5, 5}), box({1, 4, 0}, {2, 5, 3}),
                         box({5, 1, 0}, {6, 2, 2}), box({5, 6, 0}, {6, 7, 3})})},
      {"hook", drawn({box({3, 1, 0}, {5, 5, 1}), box({3, 2, 1}, {5, 3, 2}, kMetal)})},
      {"bracket", drawn({box({1, 4, 0}, {7, 5, 4}), box({2, 3, 0}, {6, 4, 2})})},
      {"pod", drawn({box({3, 2, 4}, {6, 6, 7}), box({4, 6, 5}, {5, 7, 8}, kLog)})},
      {"diode", drawn({plate, box({3, 1, 1}, {5, 2, 2}, kRed), box({3, 1, 4}, {5, 2, 5}, kRed)})},
      {"embers", drawn({box({1, 0, 1}, {7, 2, 7}), box({1, 0, 0}, {3, 3, 8}, kLog),
                        box({5, 0, 0}, {7, 3, 8}, kLog)})},
      {"patches", drawn({box({4, 0, 4}, {8, 1, 8}), box({1, 0, 1}, {3, 1, 4}),
                         box({5, 0, 1}, {7, 1, 2})})},
      {"hanging_sign", drawn({box({1, 0, 3}, {7, 5, 4}), box({2, 5, 3}, {3, 8, 4}, kCoal),
                              box({5, 5, 3}, {6, 8, 4}, kCoal)})},
      {"hanging_lantern", drawn({box({2, 1, 2}, {6, 5, 6}), box({3, 5, 3}, {5, 8, 5}, kCoal)})},
      // From +z to +x.
      {"rail_curve", drawn({box({1, 0, 1}, {2, 1, 8}), box({1, 0, 1}, {8, 1, 2}),
                            box({6, 0, 6}, {7, 1, 8}), box({6, 0, 6}, {8, 1, 7}),
                            box({2, 0, 5}, {5, 1, 6}, kLog), box({5, 0, 2}, {6, 1, 5}, kLog)})},
      // It rises towards -z.
      {"rail_slope", drawn({box({1, 0, 6}, {7, 2, 8}), box({1, 2, 4}, {7, 4, 6}),
                            box({1, 4, 2}, {7, 6, 4}), box({1, 6, 0}, {7, 8, 2}),
                            box({2, 0, 0}, {6, 8, 8}, kAir), box({0, 2, 5}, {8, 3, 6}, kLog),
                            box({0, 6, 1}, {8, 7, 2}, kLog)})},
  };
}
// clang-format on

}  // namespace

const Shape* shape_named(std::string_view name) {
  static const std::vector<Shape> kShapes = draw_shapes();
  const auto found = std::ranges::find(kShapes, name, &Shape::name);
  return found != kShapes.end() ? &*found : nullptr;
}

Design tipped(const Design& design, bool up) {
  constexpr int kLast = Design::kSide - 1;
  Design result;
  kWhole.for_each([&](Int3 at) {
    result.cells[Design::index(at.x, at.y, at.z)] =
        design.cells[Design::index(at.x, up ? kLast - at.z : at.z, up ? at.y : kLast - at.y)];
  });
  return result;
}

Design with_ends(Block end) {
  return drawn({{kWhole}, box({1, 1, 0}, {7, 7, 1}, end), box({1, 1, 7}, {7, 7, 8}, end)});
}

}  // namespace volume
