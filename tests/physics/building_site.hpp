// The rig, with what the tests of the builder's tools share.
#pragma once

#include <vector>

#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {

class BuildingSite : public Rig {
 public:
  using Rig::Rig;

  Tools& tools() { return play().tools(); }
  Bar& bar() { return play().owner().bar; }
  void take(Block type) { bar().held() = {Item::Form::kCube, type}; }
  void take(Block type, std::uint8_t design) { bar().held() = {Item::Form::kCustom, type, design}; }

  // Then waits for the job that it starts, if any.
  void press(Controls control) {
    hold(control);
    finish();
  }
  void finish() {
    do {
      hold(0);
    } while (tools().is_busy());
  }
  void mark(const Int3& first, const Int3& second) {
    tools().mark(first);
    tools().mark(second);
  }
  // Aims straight down at the floor under `cell`, facing -z.
  void look_down_at(const Int3& cell) { use(0, cell - kUp, kUp); }

  std::vector<Contents> cells(const CellBox& box) {
    std::vector<Contents> all;
    for (Sweep sweep(box); !sweep.is_over(); sweep.advance()) all.push_back(get(sweep.cell()));
    return all;
  }
  Design look_at(const Int3& cell) {
    const Custom custom = get(cell).custom.value();
    const Design unturned = world().catalogue().types.look_of(custom);
    Design look;
    for (int n = 0; n < std::ssize(look.cells); ++n) {
      look.cells[n] = turned_cell(unturned, custom.turn, n % 8, n / 64, n / 8 % 8);
    }
    return look;
  }
};

}  // namespace test
