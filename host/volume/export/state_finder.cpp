#include "host/volume/export/state_finder.hpp"

#include "engine/content/machines.hpp"
#include "host/volume/export/cell_shapes.hpp"
#include "host/volume/export/counterparts.hpp"
#include "host/volume/export/versions.hpp"
#include "host/volume/formats/minecraft/poses.hpp"

namespace volume::minecraft {
namespace {

namespace design = engine::design;

// Without its paint and decoration.
Cell bare(Cell cell) {
  cell.custom.coat = 0;
  const bool is_cube = cell.custom.present && cell.custom.design == design::kCube &&
                       engine::state_of(cell.custom.block) == 0;
  return is_cube ? Cell{cell.custom.block} : cell;
}

Options looks_of(const Job& job) {
  Options options;
  options.blocks = job.options.blocks;
  return options;
}

// A block that is not listed, such as a mod's door, takes the poses of those that end alike.
const Family* family_of(std::string_view name) {
  if (const Member* member = member_named(name)) return member->family;
  const std::size_t last_word = name.rfind('_');
  if (last_word == std::string_view::npos) return nullptr;
  for (const Member& member : members()) {
    if (member.name.ends_with(name.substr(last_word))) return member.family;
  }
  return nullptr;
}

bool is_wet(const Cell& cell) { return cell.custom.present && cell.cube != kAir; }

void set_waterlogged(StateText& state, const Family& family, const Cell& cell) {
  const bool wet = is_wet(cell);
  if (!state["waterlogged"].empty() || (wet && family.can_be_waterlogged())) {
    state.set("waterlogged", wet ? "true" : "false");
  }
}

}  // namespace

StateFinder::Form::Form(const Cell& cell, const Legend& legend) : turn(cell.custom.turn) {
  if (!cell.custom.present) {
    filled.set();
    return;
  }
  const Design shape = turned_shape(cell.custom, legend.table());
  for (std::size_t texel = 0; texel < kTexels; ++texel) {
    filled[texel] = shape.cells[texel] != kAir;
    foreign[texel] = filled[texel] && shape.cells[texel] != Design::kInherit;
  }
  if (cell.custom.design >= engine::kFirstOwnDesign) return;
  built_in = cell.custom;
  built_in.block &= engine::kState;
  if (engine::is_hinged(built_in.design)) built_in.block &= ~engine::kPowered;
  // These two do not open, and are what the first release made of doors and gates.
  if (built_in.design == design::kCurtain) built_in.design = design::kDoor;
  if (built_in.design == design::kSwingGate) built_in.design = design::kGate;
}

StateFinder::StateFinder(const Job& job)
    : legend_(job.legend), scratch_(looks_of(job)), looks_(scratch_) {}

const std::vector<StateFinder::Pose>& StateFinder::poses_of(const Family& family,
                                                            const Look& look) {
  const auto [known, is_new] =
      poses_.try_emplace({&family, look.design ? *look.design : -1, look.shape});
  if (!is_new) return known->second;
  for (StateText& pose : family.poses()) {
    std::string listed;
    for (const auto& [key, value] : pose.properties) listed += fmt::format("{}={},", key, value);
    const Cell cell = posed(look, {listed}, scratch_.legend);
    known->second.push_back({std::move(pose), Form(cell, scratch_.legend)});
  }
  return known->second;
}

const std::vector<StateFinder::Candidate>& StateFinder::candidates() {
  if (!candidates_.empty()) return candidates_;
  Legend& legend = scratch_.legend;
  for (const Member& member : members()) {
    const Look look = looks_.look_of(member.name);
    if (look.base == kAir) continue;
    candidates_.push_back({&member, look, std::string(legend.name_of(look.block(legend))),
                           Appearance(look.type(legend))});
  }
  return candidates_;
}

// The state with as few changes as give it the cell's shape, if any do.
std::optional<StateText> StateFinder::posed_like(const StateText& state, const Cell& cell) {
  const Family* family = family_of(state.name);
  if (family == nullptr) return std::nullopt;
  const Form wanted(cell, legend_);
  const Pose* best = nullptr;
  std::pair<bool, int> least_changes;
  for (const Pose& pose : poses_of(*family, looks_.look_of(state.name))) {
    std::pair changes{pose.form.built_in != wanted.built_in, 0};
    for (const auto& [key, value] : pose.properties.properties)
      changes.second += state[key] != value;
    if (pose.form.distance(wanted) != 0 || (best != nullptr && changes >= least_changes)) continue;
    best = &pose;
    least_changes = changes;
  }
  if (best == nullptr) return std::nullopt;
  StateText changed = state;
  for (const auto& [key, value] : best->properties.properties) changed.set(key, value);
  set_waterlogged(changed, *family, cell);
  return changed;
}

std::optional<FoundState> StateFinder::as_imported(const Origin& origin, const Cell& cell) {
  if (((origin.cell.block() ^ cell.block()) & ~engine::kState) != 0) return std::nullopt;
  FoundState found{StateText(origin.state), static_cast<int>(origin.version), true};
  if (found.version < kFirstFlattenedVersion) {
    const std::optional<StateText> state = flattened(found.state);
    if (!state) return std::nullopt;
    found = {*state, kOwnVersion, true};
  }
  if (cell == origin.cell) return found;

  const int version = std::max(found.version, kOwnVersion);
  upgrade(found.state, found.version, version);
  const std::optional<StateText> state = posed_like(found.state, cell);
  if (!state) return std::nullopt;
  return FoundState{*state, version, true};
}

const StateFinder::Pose& StateFinder::nearest(std::span<const Pose> poses, const Form& wanted) {
  return *std::ranges::min_element(poses, {}, [&wanted](const Pose& pose) {
    return std::tuple(pose.form.distance(wanted), pose.form.built_in != wanted.built_in,
                      pose.form.turn != wanted.turn);
  });
}

// Its shape counts most, then its type's name, and then its colour.
FoundState StateFinder::likest(const Cell& cell) {
  const Form wanted(cell, legend_);
  const Appearance appearance(legend_.type_of(cell.block()));
  const std::string_view name = legend_.name_of(cell.block());
  const std::string_view minecrafts_name = minecrafts_type_name(cell.block(), legend_);
  const bool is_own_type = engine::type_of(cell.block()) >= engine::kFirstOwnType;

  FoundState found{StateText("stone")};
  std::optional<std::tuple<std::size_t, bool, bool, bool, double, bool>> best_rank;
  std::map<const Pose*, const Pose*> nearest_poses;  // by the first of those to choose from
  for (const Candidate& candidate : candidates()) {
    const auto& [block, family, stands_in] = *candidate.member;
    const bool named = candidate.type_name == minecrafts_name ||
                       (cell.custom.present && candidate.type_name == name);
    if (!named && !stands_in) continue;
    const std::span<const Pose> poses = poses_of(*family, candidate.look);
    const Pose*& pose = nearest_poses[poses.data()];
    if (pose == nullptr) pose = &nearest(poses, wanted);
    // A type such as "chest" can be nothing else, though the first release drew it otherwise.
    const bool is_evident = is_own_type && block == name && !stands_in && !candidate.look.is_cube();
    const std::size_t texels = is_evident ? 0 : pose->form.distance(wanted);
    if (texels != 0 && family->fit != Family::Fit::kAnyShape) continue;
    const std::tuple rank{texels,
                          !named,
                          pose->form.built_in != wanted.built_in,
                          candidate.look.submerged != is_wet(cell) && !family->can_be_waterlogged(),
                          appearance.distance(candidate.appearance),
                          !stands_in};
    if (best_rank && rank >= *best_rank) continue;
    best_rank = rank;
    found.state = pose->properties;
    found.state.name = block;
    family->complete(found.state);
    set_waterlogged(found.state, *family, cell);
    found.lost_shape = texels != 0 && pose->form.filled != wanted.filled;
  }
  return found;
}

FoundState StateFinder::find(const Cell& cell, Origins::Mark mark) {
  const Cell plain = bare(cell);
  if (const Origin* origin = legend_.origins.find(mark, plain)) {
    if (std::optional<FoundState> found = as_imported(*origin, plain)) return *std::move(found);
  }
  if (std::optional<StateText> state = counterpart_of(plain, legend_)) return {*std::move(state)};
  return likest(plain);
}

}  // namespace volume::minecraft
