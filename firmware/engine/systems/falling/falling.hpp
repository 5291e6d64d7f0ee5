// Blocks that come loose, fall and settle: docs/design/physics.md.
#pragma once

#include "engine/simulation/simulation.hpp"
#include "engine/systems/falling/blast.hpp"
#include "engine/systems/falling/collapse.hpp"
#include "engine/systems/falling/rubble.hpp"

namespace engine {

class Falling final : public System {
 public:
  static constexpr std::size_t kMostStoredBytes =
      sizeof(LooseCells) + Rubble::kMostBodies * (Body::kStoredBytes + sizeof(Custom::coat)) +
      Pieces::kMostPartsInAll * Piece::Part::kStoredBytes + Pieces::kMostPieces * 64;

  explicit Falling(Simulation& simulation)
      : System(simulation, 1),
        simulation_(simulation),
        collapse_(simulation, rubble_, pieces_, update_number(0)),
        rubble_(simulation, collapse_),
        pieces_(simulation, rubble_, collapse_) {}

  // `outwards` is the step out of the face that was hit.
  void blast(const Int3& cell, const Int3& outwards) { blast_ = {cell, outwards}; }
  Rubble& rubble() { return rubble_; }
  std::span<const Body> bodies() const { return rubble_.bodies(); }
  std::span<const Piece> pieces() const { return pieces_.all(); }
  // Free blocks, and pieces that have not landed.
  unsigned count_moving() const;

  void reset() override;
  void move() override;
  void hear(const Changed& changed) override;
  // Whether every block is in the grid, and is going to stay there.
  bool is_ready_to_leave() const override {
    return bodies().empty() && pieces_.parts_in_all() == 0 && collapse_.idle() && blast_.is_over();
  }
  void leave_dimension() override { pieces_.clear(); }
  void add_to(Digest& digest) const override;

  // Its state is the last part of the record Key::game(0).
  void fields(auto&& visit) {
    visit(rubble_, collapse_, pieces_);
    rubble_.coats(visit);
  }
  bool valid() const;
  // When that has been read, and is valid.
  void resume();

 private:
  Simulation& simulation_;
  Collapse collapse_;
  Rubble rubble_;
  Pieces pieces_;
  Blast blast_;
  enum class Mover : std::uint8_t {
    kRubble,
    kPieces,
    kBlast
  } next_ = Mover::kRubble;  // in this tick
};

}  // namespace engine
