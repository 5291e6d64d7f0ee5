#include "engine/storage/codec.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace engine::storage {
namespace {

// What the next cells are. The last two repeat the cells one row back and one layer down.
enum Token : std::uint8_t { kSingle, kRun, kLikeRow, kLikeLayer };
constexpr unsigned kTokenBits = 2, kBlockBits = 16, kCellBits = 12, kDesignBits = 8, kTurnBits = 2;
constexpr unsigned kCoatBits = 14, kTriggerBits = 2;
static_assert(kMostCoats == 1 << kCoatBits);
constexpr int kTokenEffort = 16;
constexpr unsigned kCustomsPerStep = 48;

constexpr unsigned kLongestBlock = 8 + kBlockBits;
constexpr unsigned kLongestCustom = 1 + (2 * kCellBits + 1) + 1 + kDesignBits + kTurnBits;
static_assert(ChunkData::kCells * (kTokenBits + kLongestCustom + 2 * kLongestBlock) / 8 + 4 <=
              kLargestPayload);
// Coats come only with custom blocks in order. Then each run of counts takes at most 2 bits a cell.
constexpr unsigned kLongestCoated = 1 + 2 + 1 + kDesignBits + kTurnBits + 2 + kCoatBits;
static_assert(kLongestCoated < kLongestCustom);

bool same_look(const Custom& a, const Custom& b) {
  return a.design == b.design && a.turn == b.turn && a.block == b.block;
}

[[gnu::always_inline]] inline std::optional<Block> get_block(BitReader& bits, Palette& palette) {
  const unsigned index = bits.get(palette.index_bits);
  if (index < palette.size) return palette.blocks[index];
  if (index > palette.size) return std::nullopt;
  const Block block = bits.get(kBlockBits);
  palette.add(block);
  return block;
}

// Decodes from cell `done` on, until the end or until `effort` is spent: a cell costs 1.
bool get_cells(BitReader& stream, Palette& palette, std::span<Block> cells, unsigned side,
               unsigned& done, int effort) {
  BitReader bits = stream;  // a copy stays in registers
  while (done < cells.size() && effort > 0) {
    const unsigned token = bits.get(kTokenBits);
    const bool names_block = token == kSingle || token == kRun;
    const std::optional<Block> block = names_block ? get_block(bits, palette) : kAir;
    const unsigned length = token == kSingle ? 1 : bits.get_count();
    if (!block || length > cells.size() - done) return false;
    Block* to = &cells[done];
    Block* const end = to + length;
    if (names_block) {
      std::fill(to, end, *block);
    } else {
      const unsigned back = token == kLikeRow ? side : side * side;
      if (back > done) return false;
      for (const Block* from = to - back; to != end;) *to++ = *from++;  // they may overlap
    }
    done += length;
    effort -= kTokenEffort + length;
  }
  stream = bits;
  return true;
}

}  // namespace

// Takes the longest match at each place.
void CellWriter::put_cells(std::span<const Block> cells, unsigned side, unsigned& done,
                           int effort) {
  const Block* const end = cells.data() + cells.size();
  unsigned at = done;
  while (at < cells.size() && effort > 0) {
    const Block* const here = &cells[at];
    const auto matching = [end](const Block* from, unsigned back) -> unsigned {
      return std::mismatch(from, end, from - back).first - from;
    };
    const unsigned run = 1 + matching(here + 1, 1);
    const unsigned row = at < side ? 0 : matching(here, side);
    const unsigned layer = at < side * side ? 0 : matching(here, side * side);
    const unsigned length = std::max({run, row, layer});
    const Token token = length == layer ? kLikeLayer
                        : length == row ? kLikeRow
                        : length == 1   ? kSingle
                                        : kRun;
    bits_.put(token, kTokenBits);
    if (token == kSingle || token == kRun) put_block(*here);
    if (token != kSingle) bits_.put_count(length);
    at += length;
    effort -= kTokenEffort + run + row + layer;
  }
  done = at;
}

void CellWriter::put_customs(std::span<const Custom> customs) {
  bits_.put_count(customs.size() + 1);
  Custom last;
  for (const Custom& custom : customs) {
    const bool onwards = custom.cell > last.cell;
    bits_.put(onwards, 1);
    if (onwards) bits_.put_count(custom.cell - last.cell);
    if (!onwards) bits_.put(custom.cell, kCellBits);
    bits_.put(same_look(custom, last), 1);
    if (!same_look(custom, last)) {
      bits_.put(custom.design, kDesignBits);
      bits_.put(custom.turn % 4, kTurnBits);
      put_block(custom.block);
    }
    last = custom;
  }
}

void CellWriter::put_coats(std::span<const Custom> customs) {
  unsigned onwards = 0;
  for (const Custom& custom : customs) {
    ++onwards;
    if (custom.coat == 0) continue;
    bits_.put_count(std::exchange(onwards, 0));
    bits_.put(custom.coat, kCoatBits);
  }
}

void CellWriter::put_smart(const Smart& smart) {
  if (!smart.is_smart()) return;
  bits_.put(static_cast<unsigned>(smart.trigger), kTriggerBits);
  bits_.put(smart.gives_signal, 1);
  bits_.put(smart.when_on, kDesignBits);
}

void CellWriter::put_block(Block block) {
  unsigned slot = block * 40503U >> 7;
  for (; place_of_[slot %= place_of_.size()] != 0; ++slot) {
    const unsigned index = place_of_[slot] - 1;
    if (palette_.blocks[index] == block) return bits_.put(index, palette_.index_bits);
  }
  bits_.put(palette_.size, palette_.index_bits);
  bits_.put(block, kBlockBits);
  if (palette_.size < Palette::kCapacity) place_of_[slot] = palette_.size + 1;
  palette_.add(block);
}

Bytes ChunkEncoder::step() {
  constexpr int kEffort = 2500;
  writer_.put_cells(chunk_->cells, ChunkData::kSide, cells_done_, kEffort);
  if (cells_done_ < ChunkData::kCells) return {};
  writer_.put_customs(chunk_->customs());
  writer_.put_coats(chunk_->customs());
  return writer_.finish();
}

Bytes encode(const ChunkData& chunk, PayloadBuffer& out) {
  ChunkEncoder encoder(chunk, out);
  Bytes bytes;
  while (bytes.empty()) bytes = encoder.step();
  return bytes;
}

Bytes encode(const Design& design, PayloadBuffer& out) {
  CellWriter writer(out);
  unsigned done = 0;
  writer.put_cells(design.cells, Design::kSide, done, INT_MAX);
  writer.put_smart(design.smart);
  return writer.finish();
}

bool decode(Bytes bytes, ChunkData& chunk) {
  ChunkDecoder decoder(bytes, chunk);
  Progress progress = Progress::kWorking;
  while (progress == Progress::kWorking) progress = decoder.step();
  return progress == Progress::kDone;
}

bool decode(Bytes bytes, Design& design) {
  BitReader bits(bytes);
  Palette palette;
  unsigned done = 0;
  if (!get_cells(bits, palette, design.cells, Design::kSide, done, INT_MAX)) return false;
  design.smart = {};
  if (bits.ended_exactly()) return true;
  design.smart = {static_cast<Smart::Trigger>(bits.get(kTriggerBits)), bits.get(1) != 0,
                  static_cast<std::uint8_t>(bits.get(kDesignBits))};
  return design.smart.is_smart() && design.smart.trigger <= Smart::Trigger::kSignal &&
         bits.ended_exactly();
}

Progress ChunkDecoder::step() {
  constexpr int kEffort = 1500;
  if (cells_done_ == ChunkData::kCells) return read_customs();
  if (!get_cells(bits_, palette_, chunk_->cells, ChunkData::kSide, cells_done_, kEffort)) {
    return Progress::kDamaged;
  }
  if (cells_done_ < ChunkData::kCells) return Progress::kWorking;
  chunk_->custom_count = 0;
  customs_left_ = bits_.get_count() - 1;
  return customs_left_ > ChunkData::kCells ? Progress::kDamaged : read_customs();
}

Progress ChunkDecoder::read_customs() {
  Custom custom = chunk_->customs().empty() ? Custom{} : chunk_->customs().back();
  for (unsigned count = std::min(customs_left_, kCustomsPerStep); count > 0; --count) {
    const bool onwards = bits_.get(1) != 0;
    const unsigned cell = onwards ? custom.cell + bits_.get_count() : bits_.get(kCellBits);
    const std::uint32_t bit = 1U << cell % 32;
    if (cell >= ChunkData::kCells || (has_custom_[cell / 32] & bit) != 0) return Progress::kDamaged;
    has_custom_[cell / 32] |= bit;
    in_order_ = in_order_ && (onwards || chunk_->customs().empty());
    custom.cell = cell;
    if (bits_.get(1) == 0) {
      custom.design = bits_.get(kDesignBits);
      custom.turn = bits_.get(kTurnBits);
      const std::optional<Block> block = get_block(bits_, palette_);
      if (!block) return Progress::kDamaged;
      custom.block = *block;
    }
    chunk_->add(custom);
    --customs_left_;
  }
  return customs_left_ > 0 ? Progress::kWorking : read_coats();
}

Progress ChunkDecoder::read_coats() {
  for (unsigned count = 0; count < kCustomsPerStep; ++count) {
    if (bits_.ended_exactly()) return Progress::kDone;
    customs_passed_ += bits_.get_count();
    const unsigned coat = bits_.get(kCoatBits);
    if (!in_order_ || customs_passed_ > chunk_->custom_count || coat == 0)
      return Progress::kDamaged;
    chunk_->customs()[customs_passed_ - 1].coat = coat;
  }
  return Progress::kWorking;
}

}  // namespace engine::storage
