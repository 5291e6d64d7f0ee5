#include "engine/content/breeds.hpp"

namespace engine {
namespace {

// Puts a figure together from measures in sixteenths of a block.
class Tailor {
 public:
  struct Stretch {
    int from, to;
  };

  constexpr Tailor(std::string_view name, Biome biome)
      : breed_{Breed::name_from(name), biome, {}} {}

  // The slabs that follow turn about it.
  constexpr Tailor& joint(Figure::Joint kind, int y, int z) {
    next_.joint = kind;
    next_.pivot_y = grains(y);
    next_.pivot_z = grains(z);
    return *this;
  }
  // It reaches as far to each side.
  constexpr Tailor& slab(int aside, Stretch y, Stretch z, std::uint32_t colour,
                         Figure::Sets sets = Figure::kFine) {
    return add({-aside, aside}, y, z, colour, sets);
  }
  // One on each side.
  constexpr Tailor& pair(Stretch x, Stretch y, Stretch z, std::uint32_t colour) {
    return add(x, y, z, colour, Figure::kFine).add({-x.to, -x.from}, y, z, colour, Figure::kFine);
  }
  // The same, and they hang from their tops. `right` is the joint of the right one.
  constexpr Tailor& limbs(Figure::Joint right, Stretch x, Stretch y, Stretch z,
                          std::uint32_t colour) {
    using enum Figure::Joint;
    joint(right, y.to - 1, (z.from + z.to) / 2).add(x, y, z, colour, Figure::kBoth);
    next_.joint = right == kLeg ? kOtherLeg : kLeg;
    return add({-x.to, -x.from}, y, z, colour, Figure::kBoth);
  }
  // `z` is of the hind ones.
  constexpr Tailor& four_legs(Stretch x, int length, Stretch z, std::uint32_t colour) {
    return limbs(Figure::Joint::kLeg, x, {0, length}, z, colour)
        .limbs(Figure::Joint::kOtherLeg, x, {0, length}, {-z.to, -z.from}, colour);
  }
  constexpr Breed done() const { return breed_; }

 private:
  static constexpr std::int16_t grains(int sixteenths) {
    return static_cast<std::int16_t>(sixteenths * Figure::kGrainsPerBlock / 16);
  }
  constexpr Tailor& add(Stretch x, Stretch y, Stretch z, std::uint32_t colour, Figure::Sets sets) {
    next_.low = {grains(x.from), grains(y.from), grains(z.from)};
    next_.high = {grains(x.to), grains(y.to), grains(z.to)};
    next_.colour = colour;
    next_.sets = sets;
    breed_.figure.add(next_);
    return *this;
  }

  Breed breed_;
  Figure::Slab next_{};
};

constexpr std::array<Breed, kBuiltInBreeds + 1> kBreeds = [] {
  using enum Figure::Joint;
  constexpr auto kBoth = Figure::kBoth;
  constexpr std::uint32_t kBlack = 0x181410, kWhite = 0xF4F2EC, kWool = 0xECE8DC, kSoot = 0x4A403A,
                          kFawn = 0xA4683A, kHorn = 0xDCCCA4, kBill = 0xF0A020, kTan = 0xB8864A,
                          kRust = 0xD86A20, kSkin = 0xE0AC84, kHair = 0x50341C;
  return std::array{Tailor("sheep", Biome::kMeadow)
                        .slab(7, {11, 25}, {-11, 11}, kWool, kBoth)
                        .joint(kNeck, 21, -10)
                        .slab(4, {19, 28}, {-19, -11}, kSoot, kBoth)
                        .slab(5, {28, 30}, {-17, -11}, kWool)
                        .pair({2, 4}, {24, 26}, {-20, -19}, kWhite)
                        .pair({4, 8}, {25, 27}, {-14, -12}, kSoot)
                        .joint(kTail, 23, 11)
                        .slab(2, {19, 24}, {11, 14}, kWool)
                        .four_legs({2, 6}, 11, {6, 10}, kSoot)
                        .done(),
                    Tailor("deer", Biome::kForest)
                        .slab(5, {18, 30}, {-13, 13}, kFawn, kBoth)
                        .joint(kNeck, 26, -12)
                        .slab(4, {38, 45}, {-26, -13}, kFawn, kBoth)
                        .slab(3, {24, 38}, {-19, -13}, kFawn, kBoth)
                        .slab(2, {39, 42}, {-28, -26}, kBlack)
                        .pair({4, 5}, {41, 43}, {-22, -20}, kBlack)
                        .pair({2, 4}, {45, 55}, {-17, -15}, kHorn)
                        .pair({4, 9}, {50, 52}, {-17, -15}, kHorn)
                        .joint(kTail, 29, 13)
                        .slab(2, {24, 30}, {13, 16}, kWhite)
                        .four_legs({2, 5}, 18, {9, 12}, 0x7C4C28)
                        .done(),
                    Tailor("duck", Biome::kLake)
                        .slab(4, {4, 11}, {-7, 7}, 0xCCC0AC, kBoth)
                        .pair({4, 5}, {6, 11}, {-4, 6}, 0x6C5440)
                        .joint(kNeck, 11, -5)
                        .slab(3, {11, 19}, {-9, -3}, 0x1C7848, kBoth)
                        .slab(2, {14, 16}, {-13, -9}, kBill)
                        .pair({3, 4}, {16, 17}, {-8, -7}, kBlack)
                        .joint(kTail, 10, 7)
                        .slab(2, {9, 12}, {7, 11}, kWhite)
                        .limbs(kLeg, {1, 3}, {0, 4}, {-1, 1}, kBill)
                        .done(),
                    Tailor("camel", Biome::kDesert)
                        .slab(7, {24, 38}, {-16, 16}, kTan, kBoth)
                        .slab(5, {38, 46}, {-6, 7}, 0xA0703C, kBoth)
                        .joint(kNeck, 32, -15)
                        .slab(4, {46, 53}, {-31, -17}, kTan, kBoth)
                        .slab(3, {29, 46}, {-23, -16}, kTan, kBoth)
                        .pair({4, 5}, {49, 51}, {-26, -24}, kBlack)
                        .joint(kTail, 35, 16)
                        .slab(1, {24, 36}, {16, 18}, kHair)
                        .four_legs({3, 7}, 24, {10, 14}, 0xA0703C)
                        .done(),
                    Tailor("fox", Biome::kTundra)
                        .slab(4, {7, 15}, {-9, 9}, kRust, kBoth)
                        .joint(kNeck, 13, -9)
                        .slab(5, {10, 18}, {-16, -9}, kRust, kBoth)
                        .slab(2, {10, 13}, {-21, -16}, kWhite)
                        .pair({2, 4}, {14, 16}, {-17, -16}, kBlack)
                        .pair({2, 5}, {18, 22}, {-13, -11}, kSoot)
                        .joint(kTail, 12, 9)
                        .slab(3, {9, 15}, {9, 19}, kRust, kBoth)
                        .slab(2, {10, 14}, {19, 23}, kWhite)
                        .four_legs({1, 4}, 7, {5, 8}, kSoot)
                        .done(),
                    Tailor("player", Biome::kNone)
                        .slab(6, {24, 43}, {-4, 4}, Figure::kShirt, kBoth)
                        .joint(kNeck, 44, 0)
                        .slab(6, {43, 54}, {-6, 5}, kSkin, kBoth)
                        .slab(7, {54, 57}, {-7, 7}, kHair)
                        .slab(7, {45, 54}, {5, 7}, kHair)
                        .pair({2, 4}, {49, 51}, {-7, -6}, kBlack)
                        .limbs(kLeg, {0, 6}, {0, 24}, {-3, 3}, 0x34405C)
                        .limbs(kOtherLeg, {6, 10}, {23, 43}, {-2, 2}, kSkin)
                        .done()};
}();

}  // namespace

const Breed& built_in_breed(int number) { return kBreeds[std::min(number, kBuiltInBreeds)]; }

std::uint32_t shirt_of(int breed) {
  constexpr std::array<std::uint32_t, 4> kShirts{0xD03830, 0x3070D8, 0xE8C030, 0x9848C8};
  return kShirts[breed % kShirts.size()];
}

}  // namespace engine
