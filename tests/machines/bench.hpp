// A scene in the game, with a player who works its machines.
#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "engine/content/machines.hpp"
#include "tests/physics/rig.hpp"

namespace test {

// The flash of a world that has been imported from a file, or from the text of a scene.
FlashBytes flash_of_file(const std::string& path);
FlashBytes flash_of_scene(const std::string& text);

// Where a drawing's first letter lies, and how far it is turned about that.
struct Placing {
  Int3 origin{};
  int turn = 0;
};

// Its cells are those of the drawing, wherever that lies.
class Bench {
 public:
  // Layers of rows, as in a scene's plan, with the letters of bench.cpp. They lie on a floor.
  // `more` is the rest of the scene, in which the design `smart` is the letter S.
  explicit Bench(const std::vector<std::string>& layers, const Placing& placing = {},
                 const std::string& more = "");
  explicit Bench(std::same_as<FlashBytes> auto flash, const Placing& placing = {})
      : rig(std::move(flash), placing.origin), placing_(placing) {
    rig.stand(0.5, 20, 0.5);
  }

  Int3 turned(Int3 cell) const;
  Contents at(const Int3& cell) { return rig.get(turned(cell)); }
  bool is_on(const Int3& cell);
  bool is_powered(const Int3& cell);
  // Along x: each cube's or machine's initial, and a dot for air.
  std::string row(Int3 first, int length);

  void wait(int ticks) { rig.hold(0, ticks); }
  // These three take no time, and need no player.
  void use(const Int3& cell);
  void dig(const Int3& cell) { put(cell, {}, Cause::kDug); }
  void put(const Int3& cell, const Contents& contents, Cause cause = Cause::kPlaced);
  // Whether it is on after each of the next ticks, as 1 or 0.
  std::string trace(const Int3& cell, int ticks);
  unsigned updates_waiting() { return rig.play().simulation().updates.size(); }

  Rig rig;

 private:
  Placing placing_;
};

}  // namespace test
