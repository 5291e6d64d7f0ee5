#include "engine/play/tools/tools.hpp"

#include <algorithm>
#include <utility>

#include "engine/content/fluids.hpp"
#include "engine/content/machines.hpp"

namespace engine {
namespace {

using namespace control;

constexpr Controls kCommands = kUndo | kRedo | kPick | kMark | kFill | kHollow | kReplace | kClear |
                               kCopy | kMirror | kPaste | kDecorate | kCollapseOff | kCollapseOn;
// While a paste is previewed, these drop it, make it and turn it.
constexpr Controls kOfPreview = kDig | kPlace | kRotate;
constexpr std::string_view kOnlyForOwner = "Only the world's owner has that tool";
constexpr unsigned kTicksOfNotice = 3 * kTicksPerSecond;

std::size_t clipboard_share(std::size_t room) {
  return room > 2 * Clip::kMostBytes ? Clip::kMostBytes : room / 4;
}

// The step along x or z that is nearest to the line of sight.
Int3 facing(const Walker& walker) {
  const auto yaw = static_cast<std::uint32_t>(walker.camera().yaw);
  return kBacks[(yaw + kQuarterTurn / 2) / kQuarterTurn];
}

// It stands on `anchor`, or hangs from it, and reaches away from it along `outwards`.
CellBox box_at(const Int3& anchor, const Int3& size, const Int3& outwards) {
  CellBox box;
  for (const Axis axis : kAxes) {
    const int last = size.*axis - 1, centred = axis == &Int3::y ? 0 : last / 2;
    box.low.*axis = anchor.*axis - (outwards.*axis > 0 ? 0 : outwards.*axis < 0 ? last : centred);
    box.high.*axis = box.low.*axis + last;
  }
  return box;
}

Contents contents_held(const Bar& bar, const Grid& grid) {
  const Item& item = bar.held();
  const Block built = item.block | kBuilt;
  if (item.form == Item::Form::kCustom) return {kAir, Custom{0, item.design, bar.turn, built}};
  if (const auto design = design_of_type(item.block))
    return {kAir, Custom{0, *design, bar.turn, built}};
  return {grid.is_solid(item.block) ? built : item.block};
}

Item item_for(const Contents& contents) {
  if (!contents.custom && is_lava(contents.cube)) return {Item::Form::kCube, blocks::kLava};
  if (!contents.custom) return {Item::Form::kCube, type_of(contents.cube)};
  const std::uint8_t design = contents.custom->design;
  const Block type = type_of(contents.custom->block);
  if (design == design::kPistonHead) return {Item::Form::kCube, blocks::kPiston};
  if (!is_offered_design(design) || design_of_type(type) == design)
    return {Item::Form::kCube, type};
  return {Item::Form::kCustom, type, design};
}

}  // namespace

Tools::Tools(Systems& systems, std::span<std::uint8_t> room)
    : clipboard_(room.first(clipboard_share(room.size()))),
      journal_(systems, Arena(room.subspan(clipboard_share(room.size())), 0)),
      mason_(systems.simulation, journal_) {}

void Tools::restart(Doer* owner) {
  owner_ = owner;
  job_.emplace<std::monostate>();
  clipboard_.clear();
  selection_.clear();
  previews_ = false;
  paste_box_.reset();
  notice_ = {};
  dimension_ = journal_.dimension();
  mason_.simulation.collapses = !mason_.simulation.world.catalogue().preferences.stops_collapse;
}

void Tools::tell(std::string_view notice) {
  if (notice.empty()) return;
  notice_ = notice;
  ticks_of_notice_ = kTicksOfNotice;
}

Keys Tools::begin_tick(const Keys& keys) {
  if (ticks_of_notice_ > 0 && --ticks_of_notice_ == 0) notice_ = {};
  if (std::exchange(dimension_, journal_.dimension()) != dimension_) selection_.clear();
  const Controls for_preview = previews_ ? keys.pressed & kOfPreview : 0;
  taken_ = (taken_ & keys.held) | for_preview;
  held_ = keys.held & ~taken_;
  wanted_ = (keys.pressed & (kCommands | kClose)) | for_preview | (keys.held & kPaint);
  if (keys.has_pressed(kPaint)) is_new_stroke_ = true;
  // Closing changes no cell, and so need not wait for the job.
  if ((wanted_ & kClose) != 0) {
    if (!std::exchange(previews_, false)) selection_.clear();
    paste_box_.reset();
    wanted_ &= ~kClose;
  }
  hurried_ = (held_ & (kDig | kPlace | kUse)) != 0;
  effort_ = 0;
  if (is_busy()) mason_.has_window_caught_up();
  return {held_, keys.pressed & ~taken_, keys.repeated & ~taken_};
}

void Tools::hurry() {
  held_ = wanted_ = 0;
  hurried_ = true;
}

void Tools::tick(Player& player) {
  const Grid& grid = mason_.grid;
  for (work(); !is_busy(); work()) {
    if (wanted_ != 0 || previews_ || selection_.awaits_second_corner()) take_aim(player.walker);
    if (grid.stalled()) return;
    if (wanted_ == 0) break;
    const Controls command = wanted_ & -wanted_;
    carry_out(command, player);
    if (grid.stalled()) return;
    wanted_ &= ~command;
  }
  if (!is_busy() && player.hands.are_due(held_)) journal_.expect_action();
}

// Unless the grid stalls, the job is over or has had its share of this tick.
void Tools::work() {
  if (!is_busy() || (effort_ >= Mason::kEffortPerTick && may_wait())) return;
  if (step_job() || mason_.was_refused()) return end_job();
  if (mason_.grid.stalled()) return;
  effort_ += mason_.end_slice();
  mason_.grid.pause();
}

// std::visit() would need the C library's abort().
bool Tools::step_job() {
  if (auto* job = std::get_if<BoxJob>(&job_)) return job->step(mason_);
  if (auto* job = std::get_if<PasteJob>(&job_)) return job->step(mason_);
  if (auto* job = std::get_if<ReplayJob>(&job_)) return job->step(mason_);
  return clipboard_.step(mason_);
}

void Tools::end_job() {
  if (const auto* replay = std::get_if<ReplayJob>(&job_)) {
    tell(replay->outcome());
  } else if (std::holds_alternative<ClipboardJob>(job_)) {
    const bool is_ready = clipboard_.clip() != nullptr;
    tell(!is_ready ? clipboard_.trouble() : previews_ ? "" : "Copied");
    previews_ = previews_ && is_ready;
    orientation_ = {};
  } else {
    journal_.history.flush();
    if (journal_.history.has_overflowed()) tell("That was too large to be undone");
  }
  if (mason_.was_refused()) tell("It stopped, since the flash takes no more");
  mason_.rest();
  job_.emplace<std::monostate>();
}

void Tools::take_aim(const Walker& walker) {
  const std::optional<Aim> aim = aim_of(walker, mason_.grid);
  if (mason_.grid.stalled()) return;
  aim_ = aim;
  aimed_cell_ = aim ? aim->cell : cell_in_mid_air(walker);
  paste_box_.reset();
  if (!previews_) return;
  const Int3 size = orientation_.size_of(clipboard_.clip()->size());
  // In mid air it is far enough away to be seen whole.
  constexpr int kFarthest = 64;
  const int distance = std::min(3 * std::max({size.x, size.y, size.z}) / 2, kFarthest);
  const Int3 face = aim ? aim->before - aim->cell : kUp;
  paste_box_ = box_at(aim ? aim->before : cell_in_mid_air(walker, distance), size,
                      face.y != 0 ? face + facing(walker) : face);
}

void Tools::carry_out(Controls command, Player& player) {
  if (owner_ != nullptr && command != kPick) return ask_owner(command, player.bar);
  if (command != kPaint) is_new_stroke_ = true;
  switch (command) {
    case kUndo: job_.emplace<ReplayJob>(History::Direction::kBack); break;
    case kRedo: job_.emplace<ReplayJob>(History::Direction::kForth); break;
    case kPick: pick(player.bar); break;
    case kMark: mark(aimed_cell_); break;
    case kFill:
    case kHollow:
    case kReplace:
    case kClear:
    case kCopy: change_box(command, player.bar); break;
    case kPaint:
      if (std::exchange(is_new_stroke_, false)) journal_.expect_tools_action();
      lay_on(paint(player.walker, player.bar.held(), mason_.simulation));
      break;
    case kDecorate:
      journal_.expect_tools_action();
      if (aim_) lay_on(decorate(*aim_, player.bar.held(), player.bar.turn, mason_.simulation));
      break;
    case kCollapseOff:
    case kCollapseOn: set_collapses(command == kCollapseOn); break;
    default: handle_paste(command, player.walker);
  }
  if (!mason_.grid.stalled()) mason_.rest();
}

void Tools::ask_owner(Controls command, const Bar& bar) {
  if (command != kPaint && command != kDecorate) return tell(kOnlyForOwner);
  const Deed::Kind kind = command == kPaint ? Deed::Kind::kPaint : Deed::Kind::kDecorate;
  if (aim_) owner_->perform({kind, *aim_, bar.held(), bar.turn});
}

void Tools::lay_on(const Stroke& stroke) {
  tell(stroke.trouble);
  if (stroke.change) mason_.put(stroke.change->cell, stroke.change->contents);
}

// A slot that has the block already is chosen, and so nothing in the bar is lost.
void Tools::pick(Bar& bar) {
  if (!aim_) return;
  const Contents contents = mason_.grid.at(aim_->cell);
  if (mason_.grid.stalled()) return;
  const Item item = item_for(contents);
  const auto is_same = [&](const Item& other) {
    return other.form == item.form && other.block == item.block &&
           (item.form == Item::Form::kCube || other.design == item.design);
  };
  const auto* const found = std::ranges::find_if(bar.items, is_same);
  if (found != bar.items.end()) bar.slot = found - bar.items.begin();
  bar.held() = item;
  mason_.note_chosen(item.block);
  if (contents.custom) bar.turn = contents.custom->turn;
}

void Tools::mark(const Int3& cell) {
  if (!is_within(cell, kWorldReach)) return;
  if (!selection_.mark(cell))
    tell("A box has at most 256 blocks a side, so this is a first corner");
}

void Tools::change_box(Controls command, const Bar& bar) {
  const std::optional<CellBox> box = selection_.box();
  if (!box) return tell("Mark two corners first");
  if (const auto [x, y, z] = box->size(); x * y * z > Selection::kMostCells) {
    return tell("A box has at most as many blocks as 128 x 128 x 128");
  }
  if (command == kCopy) {
    previews_ = false;
    paste_box_.reset();
    clipboard_.begin_copy(*box);
    job_.emplace<ClipboardJob>();
    return;
  }
  if (command != kClear && bar.held().form == Item::Form::kBlast) return tell("Hold a block first");
  const auto aimed = aim_ ? std::optional(mason_.grid.at(aim_->cell)) : std::nullopt;
  if (mason_.grid.stalled()) return;
  const Contents held = command == kClear ? Contents{} : contents_held(bar, mason_.grid);
  journal_.expect_tools_action();
  job_.emplace<BoxJob>(command == kHollow    ? BoxJob::hollow(*box, held)
                       : command == kReplace ? BoxJob::replace(*box, aimed, held)
                                             : BoxJob::fill(*box, held));
}

void Tools::handle_paste(Controls command, const Walker& walker) {
  if (clipboard_.clip() == nullptr) return tell("Copy something first");
  previews_ = command != kDig;
  if (command == kRotate) {
    orientation_ = Orientation{false, 1}.after(orientation_);
  } else if (command == kMirror) {
    // Left and right change places, as the player sees them.
    const std::uint8_t turn = facing(walker).x != 0 ? 2 : 0;
    orientation_ = Orientation{true, turn}.after(orientation_);
  } else if (command != kDig && paste_box_) {
    journal_.expect_tools_action();
    job_.emplace<PasteJob>(clipboard_, *paste_box_, orientation_);
    previews_ = false;
  }
  paste_box_.reset();
}

void Tools::receive(std::uint32_t total, std::uint32_t offset,
                    std::span<const std::uint8_t> bytes) {
  if (owner_ != nullptr) return tell(kOnlyForOwner);
  const bool is_whole = clipboard_.receive(total, offset, bytes);
  tell(clipboard_.trouble());
  if (clipboard_.clip() != nullptr) return;
  previews_ = is_whole;
  paste_box_.reset();
  if (is_whole) job_.emplace<ClipboardJob>();
}

void Tools::set_collapses(bool collapses) {
  if (owner_ != nullptr) return tell(kOnlyForOwner);
  World& world = mason_.simulation.world;
  Preferences preferences = world.catalogue().preferences;
  preferences.stops_collapse = !collapses;
  world.set_preferences(preferences);
  mason_.simulation.collapses = collapses;
  tell(collapses ? "Collapse is on" : "Collapse is off");
}

std::optional<int> Tools::percent() const {
  if (const auto* job = std::get_if<BoxJob>(&job_)) return job->percent();
  if (const auto* job = std::get_if<PasteJob>(&job_)) return job->percent();
  return std::nullopt;
}

void Tools::add_to(Digest& digest) const {
  selection_.add_to(digest);
  if (previews_) digest.add(orientation_.mirrored, orientation_.turn);
  if (!collapses()) digest.add(1);
}

}  // namespace engine
