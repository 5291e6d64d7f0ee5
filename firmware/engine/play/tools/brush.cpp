#include "engine/play/tools/brush.hpp"

#include <algorithm>

#include "engine/base/sight.hpp"
#include "engine/content/machines.hpp"
#include "engine/content/orientation.hpp"

namespace engine {
namespace {

constexpr int kTexelBits = 3;
static_assert(1 << kTexelBits == Design::kSide);

// A cube can have a coat only as a custom block.
Contents coatable(const Contents& contents) {
  return contents.custom ? contents : Contents{kAir, Custom{0, design::kCube, 0, contents.cube}};
}

struct TexelAim {
  Int3 cell;
  Contents contents;  // a custom block
  int texel;          // of its unturned design
  Block shown;        // there
};

// It is a Sight through a world that is eight times as large, measured from the eye's block.
std::optional<TexelAim> texel_aimed_at(const Walker& walker, Grid& grid) {
  Camera camera = walker.camera();
  const Int3 origin = camera.block();
  for (std::int64_t* at : {&camera.position.x, &camera.position.y, &camera.position.z}) {
    *at = (*at & (kOneBlock - 1)) << kTexelBits;
  }
  TexelAim aim{origin, {}, 0, kAir};
  Design look;
  for (Sight sight(camera, walker.physique.reach() << kTexelBits); sight.advance();) {
    if (const Int3 cell = origin + (sight.cell() >> kTexelBits); cell != aim.cell) {
      aim = {cell, grid.matter(cell) != kAir ? coatable(grid.at(cell)) : Contents{}, 0, kAir};
      if (grid.stalled()) break;
      if (aim.contents.custom) look = grid.types().look_of(*aim.contents.custom);
    }
    if (!aim.contents.custom) continue;
    const auto [x, y, z] = Orientation{false, aim.contents.custom->turn}.inverse().moved(
        sight.cell() & (Design::kSide - 1), Int3{1, 1, 1} * Design::kSide);
    aim.texel = Design::index(x, y, z);
    aim.shown = look.cells[aim.texel];
    if (aim.shown != kAir) return aim;
  }
  return std::nullopt;
}

Stroke add_coat(const Int3& cell, Contents contents, const Coat& coat, World& world) {
  const std::optional<std::uint16_t> number = world.find_or_add(coat);
  if (!number) return {.trouble = "This world has no room for more paint or decorations"};
  contents.custom->coat = *number;
  return {BlockChange{cell, contents}};
}

}  // namespace

Stroke paint(const Walker& walker, const Item& held, Simulation& simulation) {
  const BlockTable& types = simulation.grid.types();
  const bool scrapes = held.form == Item::Form::kBlast;
  if (!scrapes && !simulation.grid.is_solid(held.block))
    return {.trouble = "A liquid cannot be painted with"};
  const std::optional<TexelAim> aim = texel_aimed_at(walker, simulation.grid);
  if (!aim || (!scrapes && aim->shown == held.block)) return {};

  const Custom& custom = *aim->contents.custom;
  if (scrapes && aim->shown == types.design(types.shape_of(custom)).cells[aim->texel]) return {};
  return add_coat(aim->cell, aim->contents,
                  {custom.coat, Coat::Form::kPaint, 0, static_cast<std::uint16_t>(aim->texel),
                   scrapes ? kAir : held.block},
                  simulation.world);
}

Stroke decorate(const Aim& aim, const Item& held, unsigned held_turn, Simulation& simulation) {
  if (simulation.grid.matter(aim.cell) == kAir) return {};
  const Contents contents = coatable(simulation.grid.at(aim.cell));
  if (simulation.grid.stalled()) return {};
  const Custom& custom = *contents.custom;

  const auto side = std::ranges::find(kBacks, aim.before - aim.cell) - kBacks.begin();
  const auto turn = static_cast<std::uint8_t>((side + held_turn + 4 - custom.turn) % 4);
  Coat coat{custom.coat, Coat::Form::kDecoration, turn, held.design, held.block};
  const Coat* const old = decoration_in(custom.coat, simulation.grid.types());
  const bool is_cube = held.form != Item::Form::kCustom;
  if (is_cube && old == nullptr)
    return {.trouble = "Hold a custom block, such as a vine, to decorate with"};
  if (is_cube ||
      (old != nullptr && old->what == coat.what && old->block == coat.block && old->turn == turn)) {
    coat = {custom.coat, Coat::Form::kDecoration};
  }
  return add_coat(aim.cell, contents, coat, simulation.world);
}

}  // namespace engine
