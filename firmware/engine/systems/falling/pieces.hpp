// The rigid bodies: how they move, and go back into the grid. No block is made or lost on the way.
#pragma once

#include <optional>
#include <span>

#include "engine/simulation/simulation.hpp"
#include "engine/systems/falling/piece.hpp"

namespace engine {

class Collapse;
class Rubble;

class Pieces {
 public:
  static constexpr std::uint16_t kMostPieces = 4;
  static constexpr unsigned kMostPartsInAll = 2 * Piece::kMostParts;

  // What breaks off goes to `rubble`, and landings are reported to `collapse`.
  Pieces(Simulation& simulation, Rubble& rubble, Collapse& collapse)
      : simulation_(simulation),
        grid_(simulation.grid),
        rubble_(rubble),
        collapse_(collapse),
        pieces_(simulation.entities) {}

  // Begins one that is to have so many parts, if there is room. Only one may be leaving the grid.
  bool begin(const Int3& origin, unsigned parts);
  Piece& leaving();

  // If the grid stalls, call it again.
  void tick();
  void clear();
  // After a load, one that was leaving the grid moves on with the parts that it has.
  void resume();

  std::span<Piece> all() { return pieces_.items(); }
  std::span<const Piece> all() const { return pieces_.items(); }
  unsigned parts_in_all() const;
  bool is_any_landing() const;
  void add_to(Digest& digest) const { pieces_.add_to(digest); }
  void fields(auto&& visit) {
    pieces_.fields(visit, [&](Piece& piece) { piece.fields(visit); });
  }

 private:
  // Each of these does nothing that it cannot do again if the grid stalls.
  void drop(Piece& piece);
  void topple(Piece& piece);
  void land(Piece& piece);
  // Marks the parts that would be inside something. Returns whether there are any.
  bool probe(Piece& piece, Angle angle, const Int3& origin);
  void strike(Piece& piece);
  // Leaves those marked that were struck hard enough to break off, and returns whether any were.
  bool mark_broken(Piece& piece);
  void begin_landing(Piece& piece);
  bool put_back(const Piece& piece, const Piece::Pose& pose);

  Simulation& simulation_;
  Grid& grid_;
  Rubble& rubble_;
  Collapse& collapse_;
  // In mid-tick: the piece to move, and how many of its parts have been probed or put back.
  unsigned next_ = 0;
  unsigned parts_done_ = 0;
  int speed_ = 0;               // of the drop that is being probed
  std::optional<Int3> struck_;  // a built block that the probe has met
  Entities::Column<Piece, kMostPieces> pieces_;
};

}  // namespace engine
