// Scenes in TOML: solids, plans, plants and a camera. docs/reference/scenes.md describes them.
#include <array>
#include <cmath>
#include <iterator>
#include <numbers>

#include "engine/content/machines.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/setting.hpp"
#include "host/support/text.hpp"
#include "host/volume/edits.hpp"
#include "host/volume/formats/scene/looks.hpp"
#include "host/volume/formats/scene/plan.hpp"
#include "host/volume/formats/scene/solid.hpp"
#include "host/volume/operators/nature.hpp"

namespace volume {
namespace {

using host::Setting;

// The members of a table, of which there may be no others than `keys`.
class Fields {
 public:
  Fields(const Setting& table, std::string_view keys) : table_(table), members_(table.members()) {
    for (const Setting& member : members_) {
      if (fmt::format(" {},", keys).find(fmt::format(" {},", member.key)) == std::string::npos) {
        member.is_unknown(keys);
      }
    }
  }
  const Setting* find(std::string_view key) const {
    const auto found = std::ranges::find(members_, key, &Setting::key);
    return found != members_.end() ? &*found : nullptr;
  }
  const Setting& operator[](std::string_view key) const {
    const Setting* const found = find(key);
    if (found == nullptr) table_.must(fmt::format("have the key '{}'", key));
    return *found;
  }

 private:
  Setting table_;
  std::vector<Setting> members_;
};

double real(const Setting& setting, double least = -engine::kWorldReach) {
  const double value = setting.real();
  if (!(value >= least && value < engine::kWorldReach)) {
    setting.must(fmt::format("be a number from {:.0f} to {}", least, engine::kWorldReach - 1));
  }
  return value;
}

Real3 point(const Setting& setting) {
  if (!setting.node->is_array() || setting.items().size() != 3) setting.must("be [x, y, z]");
  const std::vector<Setting> items = setting.items();
  return {real(items[0]), real(items[1]), real(items[2])};
}

Int3 cell_at(const Setting& setting) {
  const auto [x, y, z] = point(setting);
  return cast<int>(Real3{std::floor(x), std::floor(y), std::floor(z)});
}

int choice(const Setting& setting, std::span<const std::string_view> words) {
  const auto word = std::ranges::find(words, setting.word());
  if (word != words.end()) return static_cast<int>(word - words.begin());
  std::string listed;
  for (const std::string_view each : words) host::add_choice(listed, each);
  setting.must("be one of: " + listed);
}

// Whether it is yet to suit itself to its neighbours. A pose that the look has chosen stays.
bool is_loose(const CustomCell& custom) {
  using namespace engine::design;
  constexpr std::array kJoining{kFence, kWall, kPane,  kStairs, kHangingStairs,
                                kWire,  kDoor, kLever, kButton};
  return custom.present && std::ranges::count(kJoining, custom.design) != 0 &&
         engine::pose_of(custom.block) == 0;
}

Cell filling(const Fields& fields, const Cell& inherited, const Looks& looks, Legend& legend) {
  const Setting* const block = fields.find("block");
  Cell cell = block != nullptr ? looks.parse(*block).cell(legend) : inherited;
  if (const Setting* turn = fields.find("turn"))
    cell.custom.turn = cell.custom.present ? turn->number(0, 3) : 0;
  cell.custom.loose = is_loose(cell.custom);
  return cell;
}

// A solid for each of its cells.
std::vector<Solid> read_plan_cells(const Setting& setting, const Looks& looks, Legend& legend) {
  const Fields fields(setting, "at, key, layers");
  std::vector<Cell> cells;
  for (const Setting& letter : fields["key"].members()) {
    Cell& cell = cells.emplace_back(looks.parse(letter).cell(legend));
    cell.custom.loose = is_loose(cell.custom);
  }
  const Int3 corner = fields.find("at") != nullptr ? cell_at(fields["at"]) : Int3{};
  std::vector<Solid> solids;
  read_plan(fields["layers"], fields["key"], [&](Int3 offset, std::size_t letter) {
    if (!kEverywhere.has(corner + offset)) setting.must("lie within the world");
    Solid& solid = solids.emplace_back();
    solid.from = cast<double>(corner + offset);
    solid.to = solid.from + Real3{1, 1, 1};
    solid.cell = cells[letter];
  });
  return solids;
}

Solid read_solid(const Setting& setting, const Cell& inherited, const Looks& looks,
                 Legend& legend) {
  constexpr std::array<std::string_view, 7> kShapes{
      "box", "sphere", "cylinder", "union", "difference", "intersection", "cell"};
  constexpr std::array<std::string_view, 7> kKeys{
      "from, to, yaw", "centre, center, radius", "from, to, radius", "of", "of", "of", "at"};
  constexpr int kOneCell = 6;
  const int shape = choice(
      Fields(setting, "shape, block, turn, from, to, yaw, centre, center, radius, of, at")["shape"],
      kShapes);
  const Fields fields(setting, fmt::format("shape, block, turn, {}", kKeys.at(shape)));
  Solid solid;
  solid.cell = filling(fields, inherited, looks, legend);
  if (shape == kOneCell) {
    solid.from = cast<double>(cell_at(fields["at"]));
    solid.to = solid.from + Real3{1, 1, 1};
    return solid;
  }
  solid.shape = static_cast<Solid::Shape>(shape);
  if (shape >= Solid::kUnion) {
    for (const Setting& part : fields["of"].items())
      solid.parts.push_back(read_solid(part, solid.cell, looks, legend));
    if (solid.parts.empty()) fields["of"].must("list at least one solid");
    return solid;
  }
  const char* const centre = fields.find("center") != nullptr ? "center" : "centre";
  solid.from = point(fields[shape == Solid::kSphere ? centre : "from"]);
  solid.to = shape == Solid::kSphere ? solid.from : point(fields["to"]);
  if (shape != Solid::kBox) solid.radius = real(fields["radius"], 0);
  if (shape == Solid::kCylinder && solid.from == solid.to) fields["to"].must("differ from 'from'");
  if (const Setting* yaw = fields.find("yaw")) {
    solid.cos_yaw = std::cos(real(*yaw) * std::numbers::pi / 180);
    solid.sin_yaw = std::sin(real(*yaw) * std::numbers::pi / 180);
  }
  return solid;
}

Real3 middle_of(const Int3& cell) { return cast<double>(cell) + Real3{0.5, 0.5, 0.5}; }

// The cells at its surface get their normals. A solid of air gives them to those that it lays bare.
void mark_normals(const Solid& solid, Volume& volume) {
  const int attribute = volume.job().legend.add_attribute(kNormal);
  const bool digs = !solid.cell.solid();
  const Box bounds = solid.bounds();
  (Box{bounds.low - Int3{1, 1, 1}, bounds.high + Int3{1, 1, 1}} & kEverywhere)
      .for_each([&](Int3 at) {
        if (!volume.get(at).solid()) return;
        const auto [distance, normal] = solid.surface_near(middle_of(at));
        const double depth = digs ? distance : -distance;
        if (depth < 0 || (digs && depth > 1)) return;
        const Real3 outwards = depth > 1 ? Real3{} : digs ? Real3{} - normal : normal;
        volume.set_value(attribute, at, {outwards.x, outwards.y, outwards.z});
      });
}

// A custom block leaves water where it is.
void draw(const Solid& solid, Volume& volume) {
  const engine::BlockTable types = volume.job().legend.table();
  solid.bounds().for_each([&](Int3 at) {
    const Cell* const inside = solid.at(middle_of(at));
    if (inside == nullptr) return;
    Cell cell = *inside;
    if (cell.custom.present && types.kind_of(volume.get(at).cube) == engine::Kind::kWater) {
      cell.cube = volume.get(at).cube;
    }
    volume.set(at, cell);
  });
}

std::vector<Solid> read_solids(const Setting& scene, const Fields& fields, Job& job) {
  const auto items = [&fields](std::string_view key) {
    return fields.find(key) != nullptr ? fields[key].items() : std::vector<Setting>{};
  };
  Looks looks(job);
  looks.read_definitions(scene);
  std::vector<Solid> solids;
  double tests = 0;
  for (const Setting& setting : items("solid")) {
    const Solid& solid =
        solids.emplace_back(read_solid(setting, {engine::blocks::kPlaster}, looks, job.legend));
    tests += solid.bounds().cells() * solid.count();
    if (tests > limit::kCells || solid.bounds().regions().cells() > limit::kRegions) {
      setting.must(fmt::format("be smaller: a scene may test {} cells, in {} chunks", limit::kCells,
                               limit::kRegions));
    }
  }
  for (const Setting& setting : items("plan")) {
    std::ranges::move(read_plan_cells(setting, looks, job.legend), std::back_inserter(solids));
  }
  return solids;
}

void draw_solids(const Setting& scene, const Fields& fields, Volume& volume) {
  Job& job = volume.job();
  Legend before = job.legend;
  std::vector<Solid> solids = read_solids(scene, fields, job);
  // The first types took all the room. Now that all are known, those that differ most can have it.
  if (job.legend.largest_colour_change) {
    before.add_types(job.legend.types_asked_for(), [](Block) { return true; });
    job.legend = std::move(before);
    solids = read_solids(scene, fields, job);
  }
  double done = 0;
  for (const Solid& solid : solids) {
    draw(solid, volume);
    if (job.options.keep_attributes) mark_normals(solid, volume);
    job.progress(++done / static_cast<double>(solids.size()));
  }
  join_loose_blocks(volume, LooseDoors::kWhole);
}

engine::storage::Place read_camera(const Setting& setting) {
  std::string text(setting.text());
  if (setting.node->is_array()) {
    for (const Setting& item : setting.items())
      text += fmt::format("{}{}", text.empty() ? "" : ",", real(item));
  }
  try {
    const engine::Teleport teleport = host::parse_camera(text);
    return {teleport.camera, teleport.above_surface};
  } catch (const std::invalid_argument& error) {
    setting.must(fmt::format("be [x, y, z, yaw, pitch]: {}", error.what()));
  }
}

void read_scene(const File& file, Volume& volume) {
  Job& job = volume.job();
  const toml::table table = host::parse_toml(file.text(), file.path);
  const bool has_content =
      table.contains("solid") || table.contains("plan") || table.contains("plant");
  const Setting root{"", "the scene", &table};
  if (!has_content) {
    if (table.contains("seed") || table.contains("mode")) {
      refuse("it is a world's settings, which 'voxbeam new --config' takes, and not a scene");
    }
    if (table.contains("minecraft")) refuse("it is a table for --blocks, and not a scene");
  }
  const Fields fields({"", "", &table}, "camera, solid, plan, plant, blocks, designs");
  if (!has_content) root.must("have a [[solid]], a [[plan]] or a [[plant]]");
  if (const Setting* camera = fields.find("camera")) job.legend.start = read_camera(*camera);
  draw_solids({"", "", &table}, fields, volume);
  if (const Setting* plants = fields.find("plant")) {
    for (const Setting& setting : plants->items()) {
      const Fields plant(setting, "kind, at");
      volume.set_value(job.legend.add_attribute(kSeed), cell_at(plant["at"]),
                       {choice(plant["kind"], kPlants) + 1.0});
    }
  }
}

bool looks_like_scene(const File& file) {
  constexpr std::size_t kSearched = 1 << 22;
  const host::Text start = host::Text::start_of(file.text(), kSearched);
  const std::string_view text = start.view();
  return text.find('\0') == std::string_view::npos &&
         (text.find("[[solid]]") != std::string_view::npos ||
          text.find("[[plan]]") != std::string_view::npos ||
          text.find("[[plant]]") != std::string_view::npos);
}

const Registration kScene[] = {
    Format{"scene", "CSG scene", {".toml"}, looks_like_scene},
    Operator{"csg", "scene", "seeded", reading_whole(read_scene)},
};

}  // namespace
}  // namespace volume
