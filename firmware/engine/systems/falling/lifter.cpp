#include "engine/systems/falling/lifter.hpp"

#include <algorithm>

#include "engine/systems/falling/rubble.hpp"
#include "engine/systems/falling/timber.hpp"

namespace engine {
namespace {

// In the queue's budget, beyond the 1 of any update.
constexpr int kEffortOfNode = 3, kEffortOfRow = 3, kEffortOfLifting = 6;

}  // namespace

Verdict Lifter::step(const Update& update) {
  int effort = 0;
  switch (stage_) {
    case Stage::kIdle: effort = begin(update); break;
    case Stage::kGathering: effort = gather(); break;
    case Stage::kLookingForTrees:
      if (crown_.step()) enter(Stage::kGatheringLeaves);
      effort = kEffortOfRow;
      break;
    case Stage::kGatheringLeaves: effort = gather_leaves(); break;
    case Stage::kListing: effort = list(); break;
    case Stage::kWaiting:
      if (!pieces_.begin(update.cell, parts_)) return Verdict::kNextTick;
      pieces_.leaving().is_tree = is_tree_;
      enter(Stage::kDrawing);
      break;
    case Stage::kDrawing:
      effort = likeness_.effort();
      if (effort > simulation_.updates.budget() && next_++ < kTicksPerSecond)
        return Verdict::kNextTick;
      if (likeness_.step(pieces_.leaving().slabs)) enter(Stage::kLifting);
      break;
    case Stage::kLifting: effort = lift(); break;
  }
  if (!grid_.stalled()) simulation_.updates.spend(effort);
  return stage_ == Stage::kIdle ? Verdict::kDone : Verdict::kAgain;
}

int Lifter::begin(const Update& update) {
  const Block block = grid_.matter(update.cell);
  const bool is_bare_crown = update.detail == kCrown;
  const bool is_there = is_bare_crown ? is_leaf(block, grid_.types()) : block != kAir;
  if (!is_there || grid_.stalled()) return 0;
  is_tree_ = update.detail != kPlain;
  cluster_.clear();
  cluster_.take_in(update.cell);
  likeness_.clear();
  tears_.clear();
  parts_ = 0;
  if (is_bare_crown) crown_.start(cluster_);
  enter(is_bare_crown ? Stage::kLookingForTrees : Stage::kGathering);
  return Cluster::kEffortOfClearing;
}

// If it has grown since the check, it may be held after all.
int Lifter::gather() {
  if (!cluster_.can_look_round(cluster_[next_].cell)) return 0;
  cluster_.take_in_neighbours(next_++,
                              is_tree_ ? Cluster::Leaves::kLeftOut : Cluster::Leaves::kTakenIn);
  if (cluster_.size() > Piece::kMostParts) {
    collapse_.note_gap(cluster_[0].cell, is_tree_);
    enter(Stage::kIdle);
  } else if (next_ == cluster_.size()) {
    parts_ = next_;
    if (is_tree_) crown_.start(cluster_);
    enter(is_tree_ ? Stage::kLookingForTrees : Stage::kListing);
  }
  return kEffortOfNode;
}

int Lifter::gather_leaves() {
  const Int3 cell = cluster_[next_].cell;
  if (!cluster_.can_look_round(cell)) return 0;
  bool is_torn = false;
  const Grid::Cubes round = grid_.matter_round(cell);
  for (unsigned face = 0; face < round.size(); ++face) {
    const Int3 next = cell + kFaces[face];
    const Block block = round[face];
    if (block == kAir || cluster_.has(next)) continue;
    const bool is_own = is_leaf(block, grid_.types()) && crown_.has(next);
    if (!is_own || cluster_.take_in(next, block) == Cluster::kNone) is_torn = true;
  }
  const auto is_near = [&cell](const Int3& tear) { return are_within(tear, cell, 1); };
  if (is_torn && std::ranges::none_of(tears_.items(), is_near)) tears_.add(cell);
  if (++next_ == cluster_.size()) enter(Stage::kListing);
  return kEffortOfNode;
}

// Of a large crown, only every so many leaves.
int Lifter::list() {
  const bool is_part = next_ < parts_;
  const Cluster::Node& node = cluster_[next_];
  const Contents contents = is_part ? grid_.at(node.cell) : Contents{node.block};
  if (grid_.stalled()) return 0;
  likeness_.add(node.cell - cluster_[0].cell, contents, !is_part);
  next_ += is_part ? 1 : (cluster_.size() - parts_) / (Likeness::kMostSpecks - parts_) + 1;
  if (next_ >= cluster_.size()) enter(Stage::kWaiting);
  return 0;
}

// From the last that was found to the first. What a player has put in a leaf's place stays.
int Lifter::lift() {
  const Cluster::Index index = cluster_.size() - 1 - next_;
  const Cluster::Node& node = cluster_[index];
  const bool is_there = index < parts_ || grid_.matter(node.cell) == node.block;
  const std::optional<Contents> contents = is_there ? rubble_.take_out(node.cell) : std::nullopt;
  if (grid_.stalled()) return 0;
  Piece& piece = pieces_.leaving();
  if (contents && index < parts_) {
    piece.parts.add({*contents, {}});
    piece.parts.items().back().move_to(node.cell - piece.origin);
  }
  if (++next_ == cluster_.size()) {
    for (const Int3& tear : tears_.items()) collapse_.note_gap(tear, true);
    set_moving(piece);
    enter(Stage::kIdle);
  }
  return kEffortOfLifting;
}

// Such as a tree that a player has built.
bool Lifter::is_upright_timber(const Piece& piece) const {
  constexpr int kLeastHeight = 4;
  int height = 0, reach = 0;
  for (const Piece::Part& part : piece.parts.items()) {
    height = std::max<int>(height, part.at.y);
    reach = std::max({reach, std::abs(part.at.x), std::abs(part.at.z)});
  }
  return grid_.types().is_mostly(cluster_[0].block, Material::kBark) &&
         height >= std::max(kLeastHeight, 2 * reach);
}

// A tree falls to the right, as the player sees it, and so never on them.
void Lifter::set_moving(Piece& piece) const {
  piece.is_tree = cluster_.size() > parts_ || is_upright_timber(piece);
  const auto away = [](int tree, int player) { return std::int64_t{tree} - player; };
  const std::int64_t x = away(piece.origin.x, simulation_.owners_cell().x);
  const std::int64_t z = away(piece.origin.z, simulation_.owners_cell().z);
  const Int3 way = x * x > z * z ? Int3{0, 0, x < 0 ? -1 : 1} : Int3{z > 0 ? -1 : 1, 0, 0};
  piece.towards = static_cast<std::uint8_t>(std::ranges::find(kFaces, way) - kFaces.begin());
  piece.stage = Piece::Stage::kDropping;
}

void Lifter::redraw(Piece& piece) {
  likeness_.clear();
  for (const Piece::Part& part : piece.parts.items())
    likeness_.add(part.cell(), part.contents, false);
  while (!likeness_.step(piece.slabs)) {
  }
}

}  // namespace engine
