// What the player walks through.
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {

TEST_CASE(
    "the player passes curtains and swing gates, but not the panels and gates that look alike") {
  using namespace design;
  const auto [number, passes] = GENERATE(table<std::uint8_t, bool>({{kCurtain, true},
                                                                    {kDoor, false},
                                                                    {kSwingGate, true},
                                                                    {kTorch, true},
                                                                    {kPanel, false},
                                                                    {kGate, false}}));
  Rig rig;
  for (int y = 0; y < 4; ++y) rig.set({2, y, 0}, {kAir, Custom{0, number, 1, blocks::kPlanks}});
  rig.stand(0.5, 0, 0.5, 90);
  rig.hold(control::kForward, 60);
  CHECK((rig.feet().x > 3) == passes);
}

}  // namespace test
