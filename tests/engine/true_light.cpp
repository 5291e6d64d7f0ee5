#include "tests/engine/true_light.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace test {
namespace {

using engine::Block;
using engine::BlockType;
using engine::ChunkAddress;
using engine::Int3;
using engine::Substance;

constexpr std::array<Int3, 6> kSteps{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
constexpr unsigned kUp = 3;

struct Cell {
  bool is_opaque = false, dims = false;
  std::uint8_t closed = 0;               // a bit for each of kSteps
  std::array<std::uint8_t, 4> levels{};  // sky, red, green, blue

  bool lets_out(unsigned side) const { return (closed >> side & 1) == 0; }
  bool lets_in(unsigned side) const {
    return !is_opaque && (lets_out(side) || !lets_out(side ^ 1));
  }
};

// The level whose light is nearest to this share of the full one's.
std::uint8_t level_for(double share) {
  const auto error = [share](int level) {
    return std::abs((8 * level * (8 * level + 64) * 189 >> 14) - 255 * share);
  };
  int best = 0;
  for (int level = 1; level <= 15; ++level) best = error(level) < error(best) ? level : best;
  return static_cast<std::uint8_t>(best);
}

class Ring {
 public:
  Ring(const World& world, const Int3& eye, int ring, bool is_plain)
      : reader_(world.reader()),
        types_(world.manager.catalogue().types),
        ring_(ring),
        is_plain_(is_plain) {
    const Int3 middle = ChunkAddress::holding(eye, ring).at;
    first_ = {middle.x - 8, middle.y - 8, middle.z - 8};
    for (unsigned n = 0; n < chunks_.size(); ++n) {
      const ChunkAddress address = address_of(n);
      if (!world.loader.wants(address) || !reader_.present(address)) continue;
      chunks_[n] = std::make_unique<Cells>();
      for (unsigned i = 0; i < 4096; ++i) (*chunks_[n])[i] = read(address, nth_cell(i));
    }
  }

  Cell* at(const Int3& cell) const {
    const Int3 chunk{(cell.x >> 4) - first_.x, (cell.y >> 4) - first_.y, (cell.z >> 4) - first_.z};
    if (((chunk.x | chunk.y | chunk.z) & ~15) != 0) return nullptr;
    Cells* const cells = chunks_[chunk.x | chunk.y << 4 | chunk.z << 8].get();
    return cells != nullptr ? &(*cells)[(cell.x & 15) | (cell.y & 15) << 4 | (cell.z & 15) << 8]
                            : nullptr;
  }

  void spread(const Ring* coarser) {
    for (unsigned channel = 0; channel < 4; ++channel) {
      std::array<std::vector<Int3>, 16> by_level;
      const auto offer = [&](const Int3& place, unsigned side, int level) {
        Cell* const cell = at(place);
        if (cell == nullptr || !cell->lets_in(side)) return;
        if (channel != 0 || side != kUp || cell->dims) level -= 1 << ring_;
        if (level <= cell->levels[channel]) return;
        cell->levels[channel] = static_cast<std::uint8_t>(level);
        by_level[level].push_back(place);
      };
      for_each_cell([&](const ChunkAddress&, const Int3& within, const Int3& place,
                        const Cell& cell) {
        if (cell.levels[channel] > 0) by_level[cell.levels[channel]].push_back(place);
        const Int3 above{place.x, place.y + 1, place.z};
        if (channel != 0 || within.y != 15 || at(above) != nullptr) return;
        const Cell* const roof =
            coarser != nullptr ? coarser->at({above.x >> 1, above.y >> 1, above.z >> 1}) : nullptr;
        offer(place, kUp, roof != nullptr ? roof->levels[0] : 15);
      });
      for (int level = 15; level > 0; --level) {
        while (!by_level[level].empty()) {
          const Int3 from = by_level[level].back();
          by_level[level].pop_back();
          for (unsigned side = 0; side < kSteps.size(); ++side) {
            const Int3& step = kSteps[side];
            if (at(from)->lets_out(side))
              offer({from.x + step.x, from.y + step.y, from.z + step.z}, side ^ 1, level);
          }
        }
      }
    }
  }

  void compare(LightCheck& check) const {
    for_each_cell([&](const ChunkAddress& chunk, const Int3& within, const Int3& place,
                      const Cell& cell) {
      if (cell.is_opaque) return;
      const auto [sky, red, green, blue] = cell.levels;
      check.shaded += sky > 0 && sky < 15 ? 1 : 0;
      check.lamplit += red > 0 ? 1 : 0;
      const std::array<int, 4> shown = reader_.light(chunk, within, is_plain_);
      if (shown == std::array<int, 4>{sky, red, green, blue} || check.wrong++ > 0) return;
      check.first_wrong = fmt::format("ring {}, cell {},{},{} has {} {} {} {} and not {} {} {} {}",
                                      ring_, place.x, place.y, place.z, shown[0], shown[1],
                                      shown[2], shown[3], sky, red, green, blue);
    });
  }

 private:
  using Cells = std::array<Cell, 4096>;

  ChunkAddress address_of(unsigned n) const {
    const Int3 offset = nth_cell(n);
    return {ring_, {first_.x + offset.x, first_.y + offset.y, first_.z + offset.z}};
  }
  static Int3 place_of(const ChunkAddress& chunk, const Int3& within) {
    return {16 * chunk.at.x + within.x, 16 * chunk.at.y + within.y, 16 * chunk.at.z + within.z};
  }
  void for_each_cell(auto visit) const {
    for (unsigned n = 0; n < chunks_.size(); ++n) {
      for (unsigned i = 0; chunks_[n] && i < 4096; ++i) {
        visit(address_of(n), nth_cell(i), place_of(address_of(n), nth_cell(i)), (*chunks_[n])[i]);
      }
    }
  }

  bool shine(Block block, Cell& cell) const {
    if (!types_[block].emissive || engine::type_of(block) == engine::blocks::kLiveWire)
      return false;
    const std::uint32_t rgb = types_[block].side;
    const std::array<double, 3> colour{1.0 * (rgb >> 16), 1.0 * (rgb >> 8 & 255),
                                       1.0 * (rgb & 255)};
    for (unsigned n = 0; n < 3; ++n)
      cell.levels[n + 1] = level_for(colour[n] / std::ranges::max(colour));
    if (is_plain_) cell.levels = {0, 15};
    return true;
  }

  Cell read(const ChunkAddress& chunk, const Int3& within) const {
    if (reader_.is_custom(chunk, within)) return read_custom(chunk, within);
    if (reader_.cell(chunk, within) == 0) return {};
    const Block block = engine::type_of(reader_.type(chunk, within));
    const BlockType& type = types_[block];
    Cell cell{.is_opaque = type.substance == Substance::kSolid,
              .dims = type.substance == Substance::kWater};
    if (shine(block, cell) || !cell.is_opaque) return cell;
    if (type.mix[0].material == engine::Material::kLeaves) return {.dims = ring_ == 0};
    return {.is_opaque = ring_ == 0 || !engine::is_trunk(block)};
  }

  // A side is closed if no line through its half of the block, along its axis, is free.
  Cell read_custom(const ChunkAddress& chunk, const Int3& within) const {
    const Int3 block = place_of(chunk, within);
    Cell cell;
    bool glows = shine(reader_.type(chunk, within), cell);
    std::array<std::uint64_t, 6> covered{};
    for (int n = 0; n < 512; ++n) {
      const std::array<int, 3> at{n % 8, n / 8 % 8, n / 64};
      const auto [kind, type] =
          reader_.texel({8 * block.x + at[0], 8 * block.y + at[1], 8 * block.z + at[2]});
      glows = glows || (kind != engine::Kind::kEmpty && shine(type, cell));
      for (unsigned axis = 0; axis < 3 && kind == engine::Kind::kSolid; ++axis) {
        covered[2 * axis + at[axis] / 4] |= 1ULL << (8 * at[(axis + 1) % 3] + at[(axis + 2) % 3]);
      }
    }
    for (unsigned side = 0; side < covered.size(); ++side) {
      const bool takes_both =
          side % 2 == 0 && ~covered[side + 1] != 0 && ~(covered[side] | covered[side + 1]) == 0;
      if (~covered[side] == 0 || takes_both) cell.closed |= 1U << side;
    }
    return glows && cell.closed != 0 ? Cell{.is_opaque = true, .levels = cell.levels} : cell;
  }

  WindowReader reader_;
  const engine::BlockTable& types_;
  int ring_;
  bool is_plain_;
  Int3 first_;
  std::array<std::unique_ptr<Cells>, 4096> chunks_;
};

}  // namespace

LightCheck check_light(const World& world, const Int3& eye, int rings, bool is_plain) {
  LightCheck check;
  std::unique_ptr<Ring> coarser;
  for (int number = rings - 1; number >= 0; --number) {
    auto ring = std::make_unique<Ring>(world, eye, number, is_plain);
    ring->spread(coarser.get());
    ring->compare(check);
    coarser = std::move(ring);
  }
  return check;
}

}  // namespace test
