// One thing that a player does to the world. It says all that their hands have decided, so that it
// can be carried out on another machine.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/play/aim.hpp"
#include "engine/play/bar.hpp"
#include "engine/systems/systems.hpp"

namespace engine {

struct Deed {
  enum class Kind : std::uint8_t {
    kDig,
    kPlace,
    kFound,  // places a first block in empty space, which counts as ground
    kBlast,
    kUse,
    kDecorate,
    // These have no aim.
    kPaint,
    kFeed,     // the animal whose number is `subject`
    kRelease,  // a new animal, of the breed `subject`
  };

  Kind kind{};
  Aim aim{};
  Item item{};
  std::uint8_t turn = 0;
  std::uint16_t subject = 0;

  // The one that edit_of() changes.
  const Int3& cell() const { return kind == Kind::kDig ? aim.cell : aim.before; }
  bool is_plain_edit() const { return kind <= Kind::kFound; }
  // Whether that player's hands could have decided on it.
  bool is_possible_for(const Walker& walker, const World& world) const;
  void fields(auto&& visit) {
    auto& [cell, before] = aim;
    visit(kind, cell.x, cell.y, cell.z, before.x, before.y, before.z, item, turn, subject);
  }
};

// Whoever takes the deeds of a pair of hands. If the grid stalls, it is given the same one again.
class Doer {
 public:
  virtual void perform(const Deed& deed) = 0;

 protected:
  ~Doer() = default;
};

// What a plain edit would change, if anything.
std::optional<Changed> edit_of(const Deed& deed, const Walker& walker, Simulation& simulation);
// By the player in that seat. If the grid stalls, call it again.
void carry_out(const Deed& deed, const Walker& walker, std::uint8_t seat, Systems& systems);

}  // namespace engine
