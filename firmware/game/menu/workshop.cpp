#include "game/menu/workshop.hpp"

#include <algorithm>

#include "engine/content/carving.hpp"
#include "engine/content/machines.hpp"
#include "game/names.hpp"
#include "gen/font.hpp"

namespace game {
namespace {

using namespace engine;

constexpr int kSide = Design::kSide;
constexpr Angle kTurntable = degrees(1) / 2;  // each tick
constexpr unsigned kTicksPerBlink = 40;

Design cube_of(Block block) {
  Design cube;
  for (int i = 0; i < 64; ++i)
    cube.cells[Design::index(2 + i % 4, 2 + i / 16, 2 + i / 4 % 4)] = block;
  return cube;
}

// What stands for a design in the distance, and gives it its strength. Air if it is empty.
Block commonest_in(Design design) {
  std::ranges::sort(design.cells);
  Block commonest = kAir;
  std::ptrdiff_t most = 0;
  for (auto* run = std::ranges::upper_bound(design.cells, kAir); run != design.cells.end();) {
    const std::ptrdiff_t length = std::ranges::upper_bound(design.cells, *run) - run;
    if (length > most) commonest = *run;
    most = std::max(most, length);
    run += length;
  }
  return commonest;
}

}  // namespace

void Workshop::tick(Page page, const Keys& keys) {
  ++ticks_;
  if (keys.pressed != 0) trouble_ = {};
  context_.play.owner().bar.handle(keys);
  if (page == Page::kCells) {
    edit_cells(keys);
  } else if (page != Page::kDesigner) {
    orbit_.turn(kTurntable, 0);
  }
}

// Forward is along whichever axis is nearest to the line of sight.
void Workshop::edit_cells(const Keys& keys) {
  using namespace control;
  orbit_.fly(keys.held & (kTurnLeft | kTurnRight | kLookUp | kLookDown));
  Int3 step{axis(keys.repeated, kRight, kLeft), axis(keys.repeated, kJump, kSink),
            axis(keys.repeated, kBack, kForward)};
  for (unsigned turns = (heading_of(orbit_.yaw) + 1) / 2 % 4; turns > 0; --turns) {
    step = {-step.z, step.y, step.x};
  }
  if (step != Int3{}) ticks_ = 0;
  for (const Axis along : kAxes)
    cursor_.*along = std::clamp(cursor_.*along + step.*along, 0, kSide - 1);

  Block& cell = design_.cells[Design::index(cursor_.x, cursor_.y, cursor_.z)];
  if ((keys.held & kPlace) != 0) cell = held().block;
  if ((keys.held & kDig) != 0) cell = kAir;
}

void Workshop::slot_row(Form& form) const {
  std::uint8_t& slot = context_.play.owner().bar.slot;
  slot = cycled(slot, form.setting("Slot", Line() << slot + 1), control::kSlots);
}

Next Workshop::designer_page(Form& form) {
  form.title("Design a block");
  const bool edits = form.action("Edit its cells");
  slot_row(form);
  const bool saves = form.action("Save it");
  if (form.action("Start from that slot's block")) design_ = shape_of(held());
  if (form.action("Start from nothing")) design_ = {};
  const bool joins = form.action("Join two into a smart block");
  form.begin_extras();
  const bool lives = form.action("Make it an animal");
  form.note(trouble_);
  form.hints();
  if (joins) return Page::kSmart;
  if (lives) return bring_to_life();
  return edits ? Page::kCells : saves ? save_design() : std::nullopt;
}

Next Workshop::save_design() {
  const Block block = commonest_in(design_);
  if (block == kAir) return offer({}, "A design needs at least one cell.");
  const std::optional<std::uint8_t> number = context_.world.add(design_);
  return offer(number ? std::optional(Item{Item::Form::kCustom, block, *number}) : std::nullopt,
               "The world has no room for more designs.");
}

Next Workshop::bring_to_life() {
  const std::optional<Figure> figure = carve_figure(design_, context_.world.catalogue().types);
  if (!figure) return offer({}, "A design needs at least one cell.");
  const std::optional<std::uint8_t> breed =
      context_.world.find_or_add(Breed{Breed::name_from("pet"), Biome::kNone, *figure});
  if (!breed) return offer({}, "The world has no room for more kinds.");
  context_.play.release_animal(*breed);
  return Page::kClosed;
}

Next Workshop::smart_page(Form& form) {
  if (!smart_.visit(form, trouble_)) return {};
  const Block block = commonest_in(smart_.cells(false));
  if (block == kAir) return offer({}, "It needs a shape while it is off.");
  const std::optional<std::uint8_t> number = smart_.save();
  return offer(number ? std::optional(Item{Item::Form::kCustom, block, *number}) : std::nullopt,
               "The world has no room for it.");
}

Next Workshop::offer(const std::optional<Item>& item, std::string_view otherwise) {
  if (!item) {
    trouble_ = otherwise;
    return {};
  }
  saved_ = *item;
  return Page::kOfferSlot;
}

Next Workshop::offer_page(Form& form) {
  form.title((Line() << "Put " << name_of(saved_).text() << " in the bar?").text());
  form.note("'Fill the bar' has it either way.");
  form.note();
  const bool leaves = form.action("No, leave the bar as it is");
  const bool takes = form.action((Line() << "Yes, in place of " << name_of(held()).text()).text());
  slot_row(form);
  form.hints();
  if (takes) held() = saved_;
  return leaves || takes ? Next(Page::kClosed) : std::nullopt;
}

// The layer is drawn from above too, since the cursor may be out of sight inside the design.
void Workshop::cells_page(Form& form) const {
  form.title("Edit its cells", 32);
  form.fact("Cursor", Line() << cursor_.x << ", " << cursor_.y << ", " << cursor_.z);
  form.fact("Filling with", name_of_type(held().block));
  form.note("  This layer, blue side up:");
  for (int z = 0; z < kSide; ++z) {
    Line row;
    for (int x = 0; x < kSide; ++x) {
      const bool here = x == cursor_.x && z == cursor_.z;
      const char mark =
          design_.cells[Design::index(x, cursor_.y, z)] == kAir ? '.' : font::kBarFull;
      row << (here ? "[" : " ") << std::string_view(&mark, 1) << (here ? "]" : " ");
    }
    form.fact((Line() << "   " << row.text()).text(), {});
  }
  form.note("Move, jump, crouch: the cursor");
  form.note("Turn, look: round the design");
  form.note("Place, dig: fill, empty a cell");
  form.note("Slots: what to fill with");
  form.note("Menu: done");
}

Exhibit Workshop::exhibit(Page page, const BlockType& draft) const {
  Exhibit exhibit{design_, draft, DesignPreview::camera(orbit_.yaw, orbit_.pitch)};
  if (page == Page::kMixer || page == Page::kColour) exhibit.design = cube_of(kDraftType);
  if (page == Page::kBar || page == Page::kPalette || page == Page::kOfferSlot) {
    const Item& item = page == Page::kOfferSlot ? saved_ : held();
    const bool is_plain_cube = item.form == Item::Form::kCube && !design_of_type(item.block);
    exhibit.design = is_plain_cube ? cube_of(item.block) : shape_of(item);
  }
  if (page == Page::kSmart) exhibit.design = smart_.cells(ticks_ / kTicksPerSecond % 2 != 0);
  if (page == Page::kCells && ticks_ % kTicksPerBlink < kTicksPerBlink / 2) {
    exhibit.design.cells[Design::index(cursor_.x, cursor_.y, cursor_.z)] = blocks::kLava;
  }
  return exhibit;
}

}  // namespace game
