// The kinds of character. World files store their numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/content/figure.hpp"

namespace engine {

enum class Biome : std::uint8_t { kMeadow, kForest, kLake, kDesert, kTundra, kNone };
inline constexpr std::array<std::string_view, 6> kBiomeNames{"meadow", "forest", "lake",
                                                             "desert", "snow",   "none"};

// The payload of Key::breed().
struct Breed {
  using Name = std::array<char, 24>;  // UTF-8, and then zeros

  Name name{};
  Biome biome = Biome::kNone;  // where its herds are found
  Figure figure;

  static constexpr Name name_from(std::string_view text) {
    Name letters{};
    std::copy_n(text.begin(), std::min(text.size(), letters.size()), letters.begin());
    return letters;
  }

  friend bool operator==(const Breed&, const Breed&) = default;
  void fields(auto&& visit) { visit(name, biome, figure); }
  bool valid() const { return biome <= Biome::kNone && figure.valid(); }
};

// Every world has an animal for each biome, under that biome's number.
inline constexpr int kBuiltInBreeds = static_cast<int>(Biome::kNone);
inline constexpr int kFirstOwnBreed = 16, kMostOwnBreeds = 8;
// The players are this and the next three, and differ in their shirts.
inline constexpr int kFirstPlayerBreed = 252;

// Any number that is no animal's gives the players'.
const Breed& built_in_breed(int number);
std::uint32_t shirt_of(int breed);

}  // namespace engine
