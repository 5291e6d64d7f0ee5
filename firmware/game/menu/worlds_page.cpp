#include "game/menu/worlds_page.hpp"

#include <algorithm>
#include <utility>

#include "game/notice.hpp"

namespace game {
namespace {

Line size_of(const engine::card::File& file) {
  return file.size < 1'000'000 ? Line() << Line::Unsigned{(file.size + 999) / 1000} << " kB"
                               : Line() << Line::Unsigned{file.size / 1'000'000} << " MB";
}

// For a wait in which no frame is drawn.
class Bulletin {
 public:
  explicit Bulletin(std::string_view words) { show_notice(kRow, words); }
  Bulletin(const Bulletin&) = delete;
  Bulletin& operator=(const Bulletin&) = delete;
  ~Bulletin() { show_notice(kRow, ""); }

 private:
  static constexpr unsigned kRow = regs::kTextRows * 3 / 4;
};

}  // namespace

void WorldsPage::open() {
  first_ = 0;
  is_warned_ = false;
  list();
}

void WorldsPage::list() {
  const Bulletin bulletin("Reading the card...");
  listing_ = context_.shelf.list_card(first_, files_);
  complaint_ = explain(listing_.trouble);
  if (complaint_.empty() && listing_.count == 0)
    complaint_ = "The card's top folder has no .vxb file.";
}

// It has the same rows whatever the card holds, so that none is left on the screen.
void WorldsPage::page(Form& form) {
  const Shelf& shelf = context_.shelf;
  const auto row = [&](std::string_view name, const Line& size, bool is_open) {
    Line line;
    ((line << name).pad_to(60) << size.text()).pad_to(70) << (is_open ? "open" : "");
    return form.action(line.text());
  };
  form.title("Worlds", 84, true);
  if (row("The board's own", {}, shelf.place() == Shelf::Place::kFlash)) choose(kBoardsOwn);
  for (unsigned place = 0; place < kPerPage; ++place) {
    const engine::card::File& file = files_[place];
    const bool is_open = shelf.place() == Shelf::Place::kCard &&
                         file.first_cluster == shelf.card_file().first_cluster;
    if (first_ + place >= listing_.count) {
      form.note();
    } else if (row(file.name(), size_of(file), is_open)) {
      choose(place);
    }
  }
  if (form.action(listing_.count > kPerPage ? "More of the card's worlds"
                                            : "Read the card again")) {
    first_ = first_ + kPerPage < listing_.count ? first_ + kPerPage : 0;
    list();
  }
  form.note();
  form.note(complaint_);
  form.hints();
}

void WorldsPage::choose(unsigned place) {
  if (context_.world.has_anything_to_lose()) context_.world.set_player(context_.play.camera());
  context_.world.save();
  wanted_ = place;
}

bool WorldsPage::enter() {
  const unsigned place = *std::exchange(wanted_, std::nullopt);
  engine::World& world = context_.world;
  if (!world.saver().has_saved_every_change() && !std::exchange(is_warned_, true)) {
    complaint_ = "The last edits cannot be saved. Choose again to leave without them.";
    return false;
  }
  const Bulletin bulletin("Opening the world...");
  complaint_ = {};
  if (place == kBoardsOwn) {
    context_.shelf.open_flash(world);
  } else {
    complaint_ = explain(context_.shelf.open_card(world, files_[place]));
  }
  arrive_in_world(context_);
  return complaint_.empty();
}

void arrive_in_world(const Context& context) {
  engine::World& world = context.world;
  world.choose_seed(context.settings.now().seed);
  context.settings.take_up_preferences();
  context.play.restart();
  context.play.resume_at(world.arrive(world.start()));
}

}  // namespace game
