#include "engine/systems/falling/pieces.hpp"

#include <algorithm>

#include "engine/physics/liquids.hpp"
#include "engine/systems/falling/rubble.hpp"
#include "engine/systems/falling/strength.hpp"
#include "engine/systems/falling/timber.hpp"

namespace engine {
namespace {

using Stage = Piece::Stage;

constexpr int kMostTopples = 3;
constexpr unsigned kLandedInTick = 16, kMostBroken = 16;
// In the queue's budget.
constexpr int kEffortOfPiece = 8, kPartsPerEffort = 2, kEffortOfLanding = 7;

// A block breaks off if it is struck as hard as after a drop of two blocks, and half the longest
// beam of its kind.
bool breaks(const Strength& strength, int speed) {
  int beam = 0;
  while (strength.weight * (beam + 1) * (beam + 2) / 2 <= strength.moment) ++beam;
  return (speed >> 4) * (speed >> 4) > 2 * kGravity * (kUnit >> 8) * (4 + beam) / 2;
}

// The side, if any, on which the piece's middle lies beyond all that it has struck, and else that
// to which a tree is to fall.
struct Edge {
  unsigned face;
  Int3 cell;  // whose corner is on it
};
std::optional<Edge> edge_to_topple_over(const Piece& piece) {
  const bool is_felled = piece.is_tree && piece.topples == 0;
  const Int3 moment = piece.moment();
  std::optional<Edge> best;
  int most = is_felled ? INT_MIN : 0;
  for (unsigned face = kFirstSide; face < kFaces.size(); ++face) {
    if (is_felled && face != piece.towards) continue;
    const Axis axis = kFaces[face].x != 0 ? &Int3::x : &Int3::z;
    const int sign = kFaces[face].*axis;
    Int3 last = std::ranges::max(piece.parts.items(), {}, [&](const Piece::Part& part) {
                  return part.is_struck ? sign * part.cell().*axis * 2048 - part.at.y : INT_MIN;
                }).cell();
    if (sign > 0) ++(last.*axis);
    const int overhang = sign * (moment.*axis - 2 * piece.parts.size() * last.*axis);
    if (overhang > most) best = {face, last};
    most = std::max(most, overhang);
  }
  return best;
}

}  // namespace

// Withering leaves make way.
bool Pieces::begin(const Int3& origin, unsigned parts) {
  if (parts_in_all() + parts > kMostPartsInAll) return false;
  const auto withering = std::ranges::find(all(), Stage::kWithering, &Piece::stage);
  if (pieces_.full() && withering == all().end()) return false;
  Piece& piece = pieces_.full() ? *withering : pieces_.grow();
  piece.parts.clear();
  piece.slabs.clear();
  piece.stage = Stage::kLeaving;
  piece.origin = origin;
  piece.height = piece.speed = piece.angle = piece.topples = piece.age = 0;
  return true;
}

Piece& Pieces::leaving() { return *std::ranges::find(all(), Stage::kLeaving, &Piece::stage); }

void Pieces::clear() {
  pieces_.clear();
  next_ = parts_done_ = 0;
  struck_.reset();
}

void Pieces::resume() {
  for (Piece& piece : all()) {
    if (piece.stage == Stage::kLeaving) piece.stage = Stage::kDropping;
  }
}

unsigned Pieces::parts_in_all() const {
  unsigned count = 0;
  for (const Piece& piece : all()) count += piece.parts.size();
  return count;
}

bool Pieces::is_any_landing() const {
  return std::ranges::find(all(), Stage::kLanding, &Piece::stage) != all().end();
}

// While one is landing the rest wait, or they might pass into it.
void Pieces::tick() {
  while (next_ < pieces_.size()) {
    Piece& piece = pieces_[next_];
    const Stage stage = piece.stage;
    const bool flies =
        (stage == Stage::kDropping || stage == Stage::kToppling) && !is_any_landing();
    if (flies) stage == Stage::kDropping ? drop(piece) : topple(piece);
    if (stage == Stage::kLanding) land(piece);
    if (grid_.stalled()) return;
    simulation_.updates.spend_on_moving(flies
                                            ? kEffortOfPiece + piece.parts.size() / kPartsPerEffort
                                            : static_cast<int>(parts_done_) * kEffortOfLanding);
    parts_done_ = 0;
    struck_.reset();
    if (flies || stage == Stage::kWithering) ++piece.age;
    const bool is_gone =
        piece.stage == Stage::kWithering && (!piece.is_tree || piece.age >= Piece::kTicksToWither);
    is_gone ? pieces_.remove(next_) : void(++next_);
  }
  next_ = 0;
}

bool Pieces::probe(Piece& piece, Angle angle, const Int3& origin) {
  const Piece::Pose pose(piece, angle);
  for (; parts_done_ < piece.parts.size(); ++parts_done_) {
    Piece::Part& part = piece.parts[parts_done_];
    const Int3 cell =
        origin + (angle == 0 ? part.cell() : pose.centre_of(part) >> kPositionFractionBits);
    const Contents contents = grid_.at(cell);
    if (grid_.stalled()) return false;
    const auto& [cube, custom] = contents;
    part.is_struck = custom ? !is_passable(custom->design) : cube != kAir && grid_.is_solid(cube);
    if (!part.is_struck && is_within(cell, kWorldReach)) continue;
    const Block block = custom ? custom->block : cube;
    part.is_struck = !piece.is_tree || !is_leaf(block, grid_.types());
    if ((block & kBuilt) != 0) struck_ = cell;
  }
  return std::ranges::any_of(piece.parts.items(), &Piece::Part::is_struck);
}

void Pieces::drop(Piece& piece) {
  if (piece.parts.empty() || piece.age >= Rubble::kLongestFall) {
    for (Piece::Part& part : piece.parts.items()) part.is_struck = false;
    piece.stage = Stage::kLanding;
    piece.height = 0;
    return;
  }
  // A probe that has stalled is not begun again, so it keeps the speed that it set out with.
  if (parts_done_ == 0) {
    const bool is_wet = liquid_at(grid_, piece.origin + piece.parts[0].cell()).level != 0;
    speed_ =
        std::min(piece.speed + kGravity, is_wet ? Rubble::kFastestSinking : Piece::kFastestDrop);
  }
  const bool meets = speed_ > piece.height && probe(piece, 0, piece.origin - kUp);
  if (grid_.stalled()) return;
  piece.speed = speed_;
  piece.height = meets ? 0 : piece.height - speed_;
  if (meets) return strike(piece);
  if (piece.height >= 0) return;
  piece.height += kUnit;
  --piece.origin.y;
}

void Pieces::strike(Piece& piece) {
  const std::optional<Edge> edge = edge_to_topple_over(piece);
  const bool is_felled = piece.is_tree && piece.topples == 0;
  if (!is_felled && (mark_broken(piece) || !edge || piece.topples >= kMostTopples)) {
    return begin_landing(piece);
  }
  piece.move_origin(edge->cell);
  piece.begin_toppling(edge->face);
}

void Pieces::topple(Piece& piece) {
  const Angle turn = piece.next_turn(), angle = std::min(piece.angle + turn, kQuarterTurn);
  const bool meets = probe(piece, angle, piece.origin);
  if (grid_.stalled()) return;
  piece.speed = turn;
  if (meets) {
    mark_broken(piece);
    begin_landing(piece);
  } else if (angle == kQuarterTurn) {
    piece.lie_down();
  } else {
    piece.angle = angle;
  }
}

// Only every third, so that what lands flat breaks into lengths and not to dust.
bool Pieces::mark_broken(Piece& piece) {
  constexpr unsigned kLength = 3;
  const auto struck =
      static_cast<unsigned>(std::ranges::count_if(piece.parts.items(), &Piece::Part::is_struck));
  const unsigned stride = std::max(kLength, struck / kMostBroken + 1);
  unsigned count = 0;
  bool any = false;
  for (Piece::Part& part : piece.parts.items()) {
    if (!part.is_struck) continue;
    part.is_struck = count++ % stride == std::min(struck, stride) / 2 &&
                     breaks(strength_of(grid_.types()[part.block()]), piece.speed_of(part));
    any = any || part.is_struck;
  }
  return any;
}

void Pieces::begin_landing(Piece& piece) {
  if (struck_) {
    const Piece::Part& part = piece.parts[0];
    const int weight = strength_of(grid_.types()[part.block()]).weight * piece.parts.size();
    collapse_.note_load(*struck_, weight * (piece.speed_of(part) / Rubble::kSpeedPerWeight));
  }
  piece.stage = Stage::kLanding;
}

void Pieces::land(Piece& piece) {
  const Piece::Pose pose(piece, piece.angle);
  for (; parts_done_ < kLandedInTick && !piece.parts.empty(); ++parts_done_) {
    if (!put_back(piece, pose)) return;
    piece.parts.remove(piece.parts.size() - 1);
  }
  if (!piece.parts.empty()) return;
  piece.stage = Stage::kWithering;
  piece.age = 0;
}

// Its last part takes the cell that it is in, or else becomes a free block. The checks then see to
// whatever is left hanging. False if it must wait.
bool Pieces::put_back(const Piece& piece, const Piece::Pose& pose) {
  constexpr int kScatter = kUnit / 16;
  const Piece::Part& part = piece.parts.items().back();
  const Int3 cell = piece.origin + (pose.centre_of(part) >> kPositionFractionBits);
  const bool is_in_air = piece.age >= Rubble::kLongestFall;
  if (!part.is_struck && rubble_.is_free(cell) && rubble_.put_back(part.contents, cell)) {
    if (piece.angle != 0) collapse_.note_gap(cell);
    if (piece.parts.size() == 1 && !is_in_air) collapse_.note_load(cell);
    return true;
  }
  if (grid_.stalled() || rubble_.full()) return false;
  Body& body = rubble_.release(part.contents, cell);
  if (part.is_struck) {
    body.velocity = simulation_.dice.roll_axes(kScatter) + kUp * (2 * kScatter);
    body.spin = simulation_.dice.roll_axes(2 * kScatter);
  }
  if (!is_in_air) collapse_.note_gap(cell);
  return true;
}

}  // namespace engine
