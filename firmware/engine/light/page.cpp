#include "engine/light/page.hpp"

namespace engine::light {
namespace {

constexpr std::uint32_t kNibbles = 0x0F0F'0F0F;

// Swaps the words of a square of 4 x 4 bytes for its bytes: each word then has all four bits of the
// levels of eight cells. Doing it again undoes it.
constexpr Levels transposed(const Levels& words) {
  constexpr std::uint32_t kEvenBytes = 0x00FF'00FF;
  const auto [a, b, c, d] = words;
  const std::uint32_t first = (a ^ b << 8) & ~kEvenBytes, second = (c ^ d << 8) & ~kEvenBytes;
  const std::uint32_t ab_even = a ^ first, ab_odd = b ^ first >> 8;
  const std::uint32_t cd_even = c ^ second, cd_odd = d ^ second >> 8;
  const std::uint32_t even = ab_even >> 16 ^ (cd_even & 0xFFFF),
                      odd = ab_odd >> 16 ^ (cd_odd & 0xFFFF);
  return {ab_even ^ even << 16, ab_odd ^ odd << 16, cd_even ^ even, cd_odd ^ odd};
}
static_assert(transposed({0x0302'0100, 0x1312'1110, 0x2322'2120, 0x3332'3130}) ==
              Levels{0x3020'1000, 0x3121'1101, 0x3222'1202, 0x3323'1303});

}  // namespace

[[gnu::section(".text.light")]] Levels Page::read(unsigned word, unsigned channel) const {
  if (channel >= channels_) return {};
  if (is_even()) return at_level(~0U, sky_);
  const std::uint32_t* from = words_ + 4 * channels_ * word + channel / 2;
  if (channels_ == 1) return transposed({from[0], from[1], from[2], from[3]});
  const unsigned shift = channel % 2 * 4, pairs = channels_ / 2;
  Levels eights;
#pragma GCC unroll 4
  for (std::uint32_t& eight : eights) {
    eight = (from[0] >> shift & kNibbles) | (from[pairs] >> shift & kNibbles) << 4;
    from += channels_;
  }
  return transposed(eights);
}

namespace {

// Where a cell's level is: in a word of the page, and at one bit of each of its bytes.
struct Column {
  unsigned word, bit;

  Column(unsigned index, unsigned channel, unsigned channels)
      : word(channels == 1 ? index / 8 : index / 4 * (channels / 2) + channel / 2),
        bit(channels == 1 ? index % 8 : index % 4 + channel % 2 * 4) {}
};
constexpr std::uint32_t kColumn = 0x0101'0101;

}  // namespace

CellLight Page::at(unsigned index) const {
  if (is_even()) return {static_cast<std::uint8_t>(sky_)};
  const auto level = [&](unsigned channel) {
    const Column column(index, channel, channels_);
    return static_cast<std::uint8_t>((words_[column.word] >> column.bit & kColumn) * 0x0102'0408 >>
                                     24);
  };
  if (channels_ == 1) return {level(kSky)};
  if (channels_ == 2) return {level(kSky), CellLight::warm(level(1))};
  return {level(kSky), {level(1), level(2), level(3)}};
}

void Page::put(unsigned index, const CellLight& light) const {
  for (unsigned channel = 0; channel < channels_; ++channel) {
    const Column column(index, channel, channels_);
    const std::uint32_t level = channel == kSky ? light.sky : light.lamps[channel - 1];
    std::uint32_t& word = words_[column.word];
    word = (word & ~(kColumn << column.bit)) | (level * 0x0020'4081 & kColumn) << column.bit;
  }
}

[[gnu::section(".text.light")]] void Page::write_sky(const ChunkLevels& levels, const Page* old,
                                                     FaceTally& changes, FaceTally& darker) const {
  auto* const to = reinterpret_cast<Levels*>(words_);
  const auto* const before =
      old != nullptr ? reinterpret_cast<const Levels*>(old->words_) : nullptr;
  for (unsigned word = 0; word < kWords; ++word) {
    const auto [a, b, c, d] = levels[word];
    const bool is_plain = (a | b | c | d) == 0 || (a & b & c & d) == ~0U;
    const Levels now = is_plain ? Levels{a, a, a, a} : transposed({a, b, c, d});
    to[word] = {now[0], now[1], now[2], now[3]};
    if (before == nullptr) continue;
    const Levels& was = before[word];
    const Levels differences{now[0] ^ was[0], now[1] ^ was[1], now[2] ^ was[2], now[3] ^ was[3]};
    if (any_of(differences) == 0) continue;
    changes.add(word, any_of(transposed(differences)));
    darker.add(word, brighter(transposed(was), levels[word]));
  }
}

// In the order of the addresses, so that the stores to each line are combined.
[[gnu::section(".text.light")]] void Page::write(unsigned word,
                                                 std::span<const Levels> levels) const {
  std::uint32_t* to = words_ + 4 * channels_ * word;
  const Levels sky = transposed(levels[kSky]);
  if (channels_ == 1) {
    for (const std::uint32_t eight : sky) *to++ = eight;
    return;
  }
  const Levels red = transposed(levels[1]);
  const Levels green = channels_ > 2 ? transposed(levels[2]) : Levels{};
  const Levels blue = channels_ > 2 ? transposed(levels[3]) : Levels{};
  for (unsigned four = 0; four < 8; ++four) {
    const auto pair = [four](const Levels& low, const Levels& high) {
      const unsigned shift = four % 2 * 4;
      return (low[four / 2] >> shift & kNibbles) | (high[four / 2] >> shift & kNibbles) << 4;
    };
    *to++ = pair(sky, red);
    if (channels_ > 2) *to++ = pair(green, blue);
  }
}

}  // namespace engine::light
