// A system that uses all of the core, and does whatever a test tells it to.
#pragma once

#include <functional>
#include <vector>

#include "tests/physics/rig.hpp"

namespace test {

class TrialSystem final : public System {
 public:
  // It joins a rig whose cells are all saved, which then starts again from its flash.
  explicit TrialSystem(Rig& rig)
      : System(rig.play().simulation(), 15),
        simulation(rig.play().simulation()),
        level(rig.world().define({PlaneSpec::Keeping::kSaved, 200})),
        glow(rig.world().define({PlaneSpec::Keeping::kDerived})),
        near(define(0, Whereabouts::kNearPlayers)),
        anywhere(define(1, Whereabouts::kAnywhere)) {
    rig.play().restart();
    rig.stand(0.5, 100, 0.5);
  }

  void reset() override { memory = 0; }
  void hear(const Changed& changed) override { heard.push_back(changed); }
  storage::Bytes write(storage::Buffer out) override {
    return memory == 0 ? storage::Bytes{} : storage::pack(memory, out);
  }
  void read(storage::Bytes bytes) override { storage::unpack(bytes, memory); }

  bool set(Plane plane, const Int3& cell, std::uint8_t value) {
    const PlaneChange change{cell, plane, value};
    return simulation.change({.values = {&change, 1}}, Cause::kWorld);
  }

  Simulation& simulation;
  const Plane level;  // saved
  const Plane glow;   // derived
  const UpdateKind near;
  const UpdateKind anywhere;

  std::function<void(const Update&)> act = [](const Update&) {};
  std::vector<Update> done;
  std::vector<Changed> heard;
  std::uint32_t memory = 0;

 private:
  UpdateKind define(std::uint8_t within, Whereabouts whereabouts) {
    return simulation.updates.define<&TrialSystem::run>(*this, update_number(within), whereabouts);
  }
  Verdict run(const Update& update) {
    act(update);
    if (!simulation.grid.stalled()) done.push_back(update);
    return Verdict::kDone;
  }
};

// Empty space with no floor.
struct Trial {
  explicit Trial(FlashBytes flash = flash_with(WorldSettings::empty_space()),
                 const Int3& origin = {})
      : rig(std::move(flash), origin) {}

  std::uint8_t value(Plane plane, const Int3& cell) {
    return rig.attempt([&](Grid& grid) { return grid.value(plane, cell); });
  }
  bool set(Plane plane, const Int3& cell, std::uint8_t value) {
    return rig.attempt([&](Grid&) { return system.set(plane, cell, value); });
  }
  bool put(const Int3& cell, const Contents& contents) {
    return rig.attempt([&](Grid&) { return system.simulation.put(cell, contents, Cause::kWorld); });
  }

  Rig rig;
  TrialSystem system{rig};
  UpdateQueue& updates = system.simulation.updates;
};

}  // namespace test
