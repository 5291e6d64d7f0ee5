#include "engine/play/tools/clipboard.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr std::string_view kTooLarge = "That is too much for this board's clipboard";
constexpr std::string_view kDamaged = "The model is damaged";

}  // namespace

void Clipboard::give_up(std::string_view trouble) {
  trouble_ = trouble;
  stage_ = Stage::kEmpty;
}

void Clipboard::begin_copy(const CellBox& box) {
  source_ = box.low;
  writer_.emplace(room_, box.size());
  is_model_ = false;
  stage_ = Stage::kCopying;
}

void Clipboard::copy_cell(Mason& mason) {
  const Contents contents = mason.grid.at(source_ + writer_->next_cell());
  if (mason.grid.stalled()) return;
  writer_->add(contents);
  mason.spend(2);
  if (writer_->overflowed()) return give_up(kTooLarge);
  if (writer_->wants_cells()) return;
  clip_ = Clip::in(room_.first(writer_->size()));
  begin_sampling();
}

// A model that is too large leaves the clipboard as it was.
bool Clipboard::receive(std::uint32_t total, std::uint32_t offset,
                        std::span<const std::uint8_t> bytes) {
  if (total > room_.size()) {
    trouble_ = kTooLarge;
    return false;
  }
  trouble_ = {};
  if (offset == 0) {
    stage_ = Stage::kReceiving;
    done_ = 0;
  }
  if (stage_ != Stage::kReceiving || offset != done_ || offset > total) return false;
  bytes = bytes.first(std::min<std::size_t>(bytes.size(), total - offset));
  std::ranges::copy(bytes, room_.begin() + offset);
  done_ += bytes.size();
  if (done_ < total) return false;
  clip_ = Clip::in(room_.first(total));
  clip_ ? open_model() : give_up(kDamaged);
  return true;
}

void Clipboard::open_model() {
  const std::span<const std::uint8_t> legend = clip_->legend();
  legend_ = CodeReader(legend);
  types_ = legend_.number();
  designs_ = legend_.number();
  coats_ = legend_.number();
  if (types_ > kMostBlockTypes || designs_ > kMostDesigns || coats_ > kMostCoats ||
      2 * (types_ + designs_ + coats_) > legend.size()) {
    return give_up(kDamaged);
  }
  numbers_ = room_.subspan(legend.data() - room_.data());
  is_model_ = true;
  done_ = 0;
  stage_ = Stage::kAdopting;
}

void Clipboard::adopt_next(Mason& mason) {
  if (done_ == types_ + designs_ + coats_) return begin_sampling();
  World& world = mason.simulation.world;
  std::optional<unsigned> number;
  if (done_ < types_) {
    number = world.find_or_add(read_legend_type(legend_));
    mason.spend(world.catalogue().types.size() / 8);
  } else if (done_ < types_ + designs_) {
    Design design = read_legend_design(legend_);
    for (Block& block : design.cells) block = type_in_world(block);
    design.smart.when_on = design_in_world(design.smart.when_on);
    number = world.find_or_add(design);
    mason.spend(Mason::kEffortPerSlice);
  } else {
    number = adopt(read_legend_coat(legend_), world);
    mason.spend(8 + static_cast<int>(world.catalogue().types.coats().size()) / 16);
  }
  if (!number) return give_up("This world has no room for the model's block types and designs");
  numbers_[2 * done_] = *number & 255;
  numbers_[2 * done_ + 1] = *number >> 8;
  ++done_;
}

// One that the world has no room for is left off.
std::uint16_t Clipboard::adopt(Coat coat, World& world) const {
  coat.under = coat_in_world(coat.under);
  coat.block = type_in_world(coat.block);
  if (coat.form == Coat::Form::kDecoration) coat.what = design_in_world(coat.what);
  return world.find_or_add(coat).value_or(coat.under);
}

bool Clipboard::is_adopted(unsigned place) const {
  return stage_ != Stage::kAdopting || place < done_;
}

unsigned Clipboard::adopted(unsigned place) const {
  return numbers_[2 * place] | numbers_[2 * place + 1] << 8;
}

Block Clipboard::type_in_world(Block block) const {
  const unsigned own = type_of(block) - kFirstOwnType;
  if (type_of(block) < kFirstOwnType || block == Design::kInherit) return block;
  return block - type_of(block) + (own < types_ ? adopted(own) : unsigned{blocks::kStone});
}

std::uint8_t Clipboard::design_in_world(std::uint8_t design) const {
  if (design < kFirstOwnDesign) return design;
  const unsigned own = design - kFirstOwnDesign;
  return own < designs_ && is_adopted(types_ + own) ? adopted(types_ + own)
                                                    : unsigned{design::kCube};
}

std::uint16_t Clipboard::coat_in_world(std::uint16_t coat) const {
  const unsigned place = types_ + designs_ + coat - 1;
  return coat != 0 && coat <= coats_ && is_adopted(place) ? adopted(place) : 0;
}

Contents Clipboard::in_world(Contents contents) const {
  if (!is_model_) return contents;
  contents.cube = type_in_world(contents.cube);
  if (auto& custom = contents.custom) {
    custom = Custom{0, design_in_world(custom->design), custom->turn, type_in_world(custom->block),
                    coat_in_world(custom->coat)};
  }
  return contents;
}

void Clipboard::begin_sampling() {
  silhouette_.begin(clip_->size());
  done_ = 0;
  stage_ = Stage::kSampling;
}

void Clipboard::sample_sheet(Mason& mason) {
  int cells = 0;
  clip_->for_each_in(done_, [&](const Int3& cell, const Contents& contents) {
    const Block block = contents.custom ? contents.custom->block : contents.cube;
    silhouette_.add(cell, type_of(is_model_ ? type_in_world(block) : block));
    ++cells;
  });
  mason.spend(2 + cells / 2);
  if (++done_ == clip_->sheets()) stage_ = Stage::kMerging;
}

bool Clipboard::step(Mason& mason) {
  while (mason.can_go_on()) {
    switch (stage_) {
      case Stage::kCopying: copy_cell(mason); break;
      case Stage::kAdopting: adopt_next(mason); break;
      case Stage::kSampling: sample_sheet(mason); break;
      case Stage::kMerging:
        if (silhouette_.merge()) stage_ = Stage::kReady;
        if (silhouette_.lumps().empty()) give_up("There is nothing in it but air");
        mason.spend(Mason::kEffortPerTick);
        break;
      default: return true;
    }
  }
  return false;
}

}  // namespace engine
