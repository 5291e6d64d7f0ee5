#include "host/volume/formats/scene/looks.hpp"

#include <array>

#include "engine/content/machines.hpp"
#include "host/config/setting.hpp"
#include "host/volume/pipeline.hpp"

namespace volume {
namespace {

using Letters = std::map<char, Block>;

void draw_layer(const host::Setting& layer, int y, const Letters& letters, Design& design) {
  const std::vector<std::string_view> rows = words_of(layer.text());
  const auto is_full = [](std::string_view row) { return row.size() == Design::kSide; };
  if (rows.size() != Design::kSide || !std::ranges::all_of(rows, is_full)) {
    layer.must("have 8 rows of 8 characters in each layer");
  }
  for (int z = 0; z < Design::kSide; ++z) {
    for (int x = 0; x < Design::kSide; ++x) {
      const auto letter = letters.find(rows[z][x]);
      if (letter == letters.end())
        layer.must(fmt::format("have a key for '{}'", printable(rows[z].substr(x, 1))));
      design.cells[Design::index(x, y, z)] = letter->second;
    }
  }
}

// A small model stands in the middle of the floor.
Design design_from_file(const host::Setting& setting, Legend& legend) {
  if (setting.text().empty()) setting.must("be the name of a file");
  const std::string path =
      std::filesystem::path(*setting.node->source().path).parent_path() / setting.text();
  if (recognise(path) == "scene") setting.must("not be another scene");
  Job job;
  job.options.size = Design::kSide;
  const Volume model = load(job, path);
  const Box bounds = model.bounds();
  const auto [width, height, depth] = bounds.size();
  if (std::max({width, height, depth}) > Design::kSide) {
    setting.must(
        fmt::format("fit in 8 x 8 x 8 cells, but it is {} x {} x {}", width, height, depth));
  }
  const Int3 corner = cast<int>(Long3{(Design::kSide - width) / 2, 0, (Design::kSide - depth) / 2});
  Design design;
  model.for_each_solid([&](Int3 at, const Cell& cell) {
    const auto [x, y, z] = at - bounds.low + corner;
    design.cells[Design::index(x, y, z)] =
        legend.add_type(job.legend.type_of(cell.block()), job.legend.name_of(cell.block()));
  });
  return design;
}

// What stands for a design in the distance, if its look names no block.
Block commonest_block(const Design& design) {
  std::map<Block, int> counts{{engine::blocks::kPlaster, 0}};
  for (const Block block : design.cells) {
    if (block != kAir && block != Design::kInherit) ++counts[block];
  }
  return std::ranges::max_element(counts, {}, &std::pair<const Block, int>::second)->first;
}

// False if the word says nothing of how a block stands.
bool apply_stance(Look& look, std::string_view word) {
  constexpr std::array<std::string_view, 4> kFronts{"south", "west", "north", "east"};  // by turn
  const auto ticks = [](std::uint8_t delay) { return std::to_string(delay); };
  if (const auto* front = std::ranges::find(kFronts, word); front != kFronts.end()) {
    look.turn = front - kFronts.begin();
  } else if (const auto* delay = std::ranges::find(engine::kDelayTicks, word, ticks);
             delay != engine::kDelayTicks.end()) {
    look.delay = delay - engine::kDelayTicks.begin();
  } else if (word == "up" || word == "down") {
    look.tilt = word == "up" ? engine::kFacingUp : engine::kFacingDown;
  } else if (word == "on" || word == "open" || word == "off" || word == "closed") {
    look.on = word == "on" || word == "open";
  } else if (word == "flipped") {
    look.flipped = true;
  } else {
    return false;
  }
  return true;
}

void check_stance(const Look& look, const host::Setting& setting, const engine::BlockTable& types) {
  using namespace engine::design;
  const std::uint8_t design = look.design.value_or(kCube);
  if (look.on && !engine::is_machine(engine::Custom{.design = design}, types)) {
    setting.must("be a machine, such as a lever or a door, to be on or open");
  }
  if (look.tilt && !engine::can_tilt(design)) {
    setting.must("be a lever, a button or a piston, to face up or down");
  }
  if (look.delay && design != kDelay) setting.must("be a delay, to have a number of ticks");
  if (look.flipped && design != kDoor && design != kTrapdoor) {
    setting.must("be a door or a trapdoor, to be flipped");
  }
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(kSpace); at != std::string_view::npos;
       at = text.find_first_not_of(kSpace, at + words.back().size())) {
    words.push_back(text.substr(at, text.find_first_of(kSpace, at) - at));
  }
  return words;
}

BlockType Look::type(const Legend& legend) const {
  BlockType made = legend.type_of(base);
  made.top = top.value_or(made.top);
  made.side = side.value_or(made.side);
  made.emissive = made.emissive || glowing;
  return made;
}

Block Look::block(Legend& legend) const {
  return top || glowing ? legend.add_type(type(legend), name) : base;
}

Cell Look::cell(Legend& legend) const {
  if (base == kAir) return {};
  std::optional<engine::TurnedDesign> turned;
  if (design) turned = {*design};
  if (shape != nullptr) turned = legend.fit_design(shape->design);
  const Block flags = (on ? engine::kOn : 0) | (flipped ? engine::kFlipped : 0);
  const Block posed =
      engine::with_pose(block(legend), delay.value_or(tilt.value_or(engine::kLevel)));
  return cell(posed | flags, turned, turn);
}

Cell Look::cell(Block filling, std::optional<engine::TurnedDesign> turned, int quarters) const {
  if (built) filling |= engine::kBuilt;
  if (!turned) return {filling};
  return {
      submerged ? Block{engine::blocks::kWater} : kAir,
      {filling, turned->design, static_cast<std::uint8_t>((turned->turn + quarters) & 3), true}};
}

// A file's own names are matched as they are written, and all other words in either case.
bool Looks::apply(Look& look, std::string_view written, bool& coloured) const {
  const std::string word = host::lower_case(written);
  if (const std::optional<std::uint32_t> rgb = host::parse_colour(word)) {
    if (!std::exchange(coloured, true)) look.top = rgb;
    look.side = rgb;
  } else if (const auto block = blocks_.find(written); block != blocks_.end()) {
    look.base = block->second;
  } else if (const auto design = designs_.find(written); design != designs_.end()) {
    look.design = design->second;
    look.shape = nullptr;
    if (look.base == kAir) {
      look.base =
          commonest_block(job_.legend.own_designs()[design->second - engine::kFirstOwnDesign]);
    }
  } else if (const std::optional<Block> built_in = engine::built_in_named(word)) {
    const std::optional<std::uint8_t> usual = engine::design_of_type(*built_in);
    if (!usual || look.base == kAir) look.base = *built_in;
    if (usual) {
      look.design = usual;
      look.shape = nullptr;
    }
  } else if (const std::optional<std::uint8_t> shape = engine::design_named(word)) {
    // The one that reaches out to its neighbours is the bare post.
    const bool armed = word == "fence" || word == "wall" || word == "pane";
    look.design = armed ? engine::design_named(word + "_post") : shape;
    if (shape == engine::design::kSapling && look.base == kAir) {
      look.base = *engine::built_in_named("oak-leaves");
    }
    look.shape = nullptr;
  } else if (const Shape* const drawn = shape_named(word)) {
    look.design.reset();
    look.shape = drawn;
  } else if (word == "glowing" || word == "submerged" || word == "built") {
    (word == "glowing" ? look.glowing : word == "built" ? look.built : look.submerged) = true;
  } else {
    return word == "*" || apply_stance(look, word);
  }
  return true;
}

std::string_view Looks::change(Look& look, std::string_view words) const {
  bool coloured = false;
  for (const std::string_view word : words_of(words)) {
    if (!apply(look, word, coloured)) return word;
  }
  return {};
}

Look Looks::parse(const host::Setting& setting) const {
  const std::vector<std::string_view> words = words_of(setting.text());
  if (words.empty()) setting.must(R"(be a look, such as "planks #a4844e stairs")");
  Look look{std::string(setting.text())};
  if (const std::string_view wrong = change(look, setting.text()); !wrong.empty()) {
    setting.must(
        fmt::format("not have '{}', which is no block, colour or design", printable(wrong)));
  }
  check_stance(look, setting, job_.legend.table());
  const bool inherits = words[0] == "*" && setting.key.find('*') != std::string_view::npos;
  if (look.base == kAir && !inherits && host::lower_case(words[0]) != "air")
    look.base = engine::blocks::kPlaster;
  return look;
}

void Looks::read_smart(const host::Setting& setting, engine::Smart& smart) const {
  using enum engine::Smart::Trigger;
  if (setting.key == "when_on") {
    const auto other = designs_.find(setting.text());
    if (other == designs_.end()) setting.must("be the name of a design that is defined above it");
    smart.when_on = other->second;
  } else if (setting.key == "trigger") {
    if (setting.word() != "use" && setting.word() != "signal") setting.must("be use or signal");
    smart.trigger = setting.word() == "use" ? kUse : kSignal;
  } else {
    if (!setting.node->is_boolean()) setting.must("be true or false");
    smart.gives_signal = setting.node->value_or(false);
  }
}

Design Looks::read_design(const host::Setting& design) const {
  engine::Smart smart;
  Letters letters{{'.', kAir}, {'#', Design::kInherit}};
  std::optional<host::Setting> layers;
  for (const host::Setting& setting : design.members()) {
    if (setting.key == "file") {
      if (design.members().size() > 1) design.must("have either a file or layers");
      return design_from_file(setting, job_.legend);
    }
    if (setting.key == "layers") {
      layers = setting;
    } else if (setting.key == "key") {
      for (const host::Setting& letter : setting.members()) {
        const Look look = parse(letter);
        if (letter.key.size() != 1 || !look.is_cube())
          letter.must("be one character, for a plain block");
        letters[letter.key[0]] = look.cell(job_.legend).cube;
      }
    } else if (setting.key == "when_on" || setting.key == "trigger" ||
               setting.key == "gives_signal") {
      read_smart(setting, smart);
    } else {
      setting.is_unknown("layers, key, file, when_on, trigger, gives_signal");
    }
  }
  if (!layers) design.must("have layers or a file");
  const std::vector<host::Setting> rising = layers->items();
  if (rising.size() > Design::kSide) layers->must("be at most 8 layers");
  if (smart != engine::Smart{} && (!smart.is_smart() || smart.when_on == 0)) {
    design.must("have both when_on and trigger, to be a smart block");
  }
  Design drawn{.smart = smart};
  for (int y = 0; y < std::ssize(rising); ++y) draw_layer(rising[y], y, letters, drawn);
  return drawn;
}

void Looks::read_definitions(const host::Setting& file) {
  for (const host::Setting& section : file.members()) {
    if (section.key != "blocks") continue;
    for (const auto& [type, name] : host::read_block_types(section)) {
      blocks_[std::string(name.text())] = job_.legend.add_type(type, name.text());
    }
  }
  for (const host::Setting& section : file.members()) {
    if (section.key != "designs") continue;
    for (const host::Setting& design : section.members()) {
      designs_[std::string(design.key)] = job_.legend.add_design(read_design(design));
    }
  }
}

}  // namespace volume
