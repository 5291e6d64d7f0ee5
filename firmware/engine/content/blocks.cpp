#include "engine/content/blocks.hpp"

#include "engine/content/fluids.hpp"

namespace engine {
namespace {

using enum Material;

constexpr std::array<MaterialInfo, kMaterials> kMaterialInfo{{{"plain", 0xE6E2DA, 0xE6E2DA},
                                                              {"grass", 0x6CA042, 0x8A6644},
                                                              {"earth", 0x8A6644, 0x8A6644},
                                                              {"stone", 0x969A98, 0x969A98},
                                                              {"sand", 0xE4D29C, 0xE4D29C},
                                                              {"snow", 0xF0F6FF, 0xF0F6FF},
                                                              {"bark", 0xA88452, 0x6E4C30},
                                                              {"leaves", 0x428030, 0x428030},
                                                              {"planks", 0xBC9458, 0xBC9458},
                                                              {"brick", 0xA8523E, 0xA8523E},
                                                              {"cobble", 0x7C7E80, 0x7C7E80},
                                                              {"metal", 0xC4C8D0, 0xC4C8D0},
                                                              {"cloth", 0xE8E0D4, 0xE8E0D4},
                                                              {"glass", 0xC8E6EE, 0xC8E6EE},
                                                              {"water", 0x3C96B9, 0x3C96B9},
                                                              {"lamp", 0xFFE8A0, 0xFFE8A0}}};

struct WeightedColour {
  std::uint32_t rgb = 0;
  unsigned weight = 0;
};

template <std::size_t Count>
constexpr std::uint32_t mean(const std::array<WeightedColour, Count>& colours) {
  std::uint32_t rgb = 0;
  for (const int lsb : {0, 8, 16}) {
    unsigned sum = 0, total = 0;
    for (const auto& [colour, weight] : colours) {
      sum += (colour >> lsb & 255) * weight;
      total += weight;
    }
    rgb |= (sum + total / 2) / std::max(total, 1U) << lsb;
  }
  return rgb;
}

constexpr BlockType mixed(std::array<Share, 4> mix) {
  // A whole sort would take more code than all the rest.
  for (auto first = mix.begin(); first != mix.end(); ++first) {
    std::iter_swap(first, std::ranges::min_element(first, mix.end(), {}, [](Share share) {
                     return static_cast<int>(share.material) - kMaterials * share.weight;
                   }));
  }
  std::array<WeightedColour, 4> tops, sides;
  std::array<unsigned, kMaterials> weights{};
  unsigned total = 0;
  for (std::size_t i = 0; i < mix.size(); ++i) {
    const auto material = static_cast<std::size_t>(mix[i].material);
    tops[i] = {kMaterialInfo[material].top, mix[i].weight};
    sides[i] = {kMaterialInfo[material].side, mix[i].weight};
    weights[material] += mix[i].weight;
    total += mix[i].weight;
  }
  const auto weight_of = [&](Material of) { return weights[static_cast<std::size_t>(of)]; };
  Substance substance = Substance::kSolid;
  if (2 * weight_of(Material::kWater) > total) substance = Substance::kWater;
  if (2 * weight_of(kGlass) > total) substance = Substance::kGlass;
  return {substance, weight_of(kLamp) > 0, mean(tops), mean(sides), mix};
}

constexpr BlockType pure(Material material) { return mixed({{{material, 1}}}); }

constexpr BlockType dyed(BlockType type, std::uint32_t rgb) {
  type.top = type.side = rgb;
  return type;
}

struct Natural {
  Shades shades;
  std::string_view name;
  Material material;
  std::uint32_t darkest;
  std::uint32_t lightest;

  constexpr std::uint32_t colour(unsigned shade) const {
    const auto last = static_cast<unsigned>(std::max(shades.count - 1, 1));
    return mean<2>({{{darkest, last - shade}, {lightest, shade}}});
  }
};
constexpr std::array<Natural, 16> kNaturals{
    {{engine::kWater, "water", Material::kWater, 0x1C5C9E, 0x52BCCB},
     {engine::kSand, "beach", Material::kSand, 0xD8C48C, 0xF0E0AC},
     {engine::kGrass, "meadow", Material::kGrass, 0x2F6A2E, 0xA8CC52},
     {kPoppies, "poppies", kPlain, 0xE8584A, 0xE8584A},
     {kButtercups, "buttercups", kPlain, 0xF8E060, 0xF8E060},
     {engine::kEarth, "soil", Material::kEarth, 0x8A6644, 0x8A6644},
     {engine::kStone, "rock", Material::kStone, 0x646E7E, 0xC8C4B0},
     {kBedrock, "bedrock", Material::kStone, 0x6C6462, 0xA4947C},
     {engine::kSnow, "snowfield", Material::kSnow, 0xD0E0FA, 0xFFFFFF},
     {engine::kBark, "trunk", Material::kBark, 0x6E4C30, 0x6E4C30},
     {kBirchBark, "birch-trunk", Material::kBark, 0xE4E0D0, 0xE4E0D0},
     {kOakLeaves, "oak-leaves", kLeaves, 0x1E5224, 0x64AC3C},
     {kBirchLeaves, "birch-leaves", kLeaves, 0x4C7C28, 0xBCD850},
     {kMapleLeaves, "maple-leaves", kLeaves, 0x94381C, 0xF8B038},
     {kPineNeedles, "pine-needles", kLeaves, 0x143E2E, 0x4C9858},
     {kDunes, "dune", Material::kSand, 0xC8965A, 0xF4D896}}};

struct Plain {
  std::string_view name;
  BlockType type;
};
// In the order of the names in engine::blocks.
constexpr std::array<Plain, blocks::kEnd - kNaturalTypes> kPlains{
    {{"stone", pure(Material::kStone)},
     {"earth", pure(Material::kEarth)},
     {"grass", pure(Material::kGrass)},
     {"sand", pure(Material::kSand)},
     {"planks", pure(kPlanks)},
     {"brick", pure(kBrick)},
     {"cobble", pure(kCobble)},
     {"glass", pure(kGlass)},
     {"lamp", pure(kLamp)},
     {"log", pure(Material::kBark)},
     {"leaves", pure(kLeaves)},
     {"snow", pure(Material::kSnow)},
     {"metal", pure(kMetal)},
     {"cloth", pure(kCloth)},
     {"plaster", pure(kPlain)},
     {"gravel", mixed({{{kCobble, 2}, {Material::kEarth, 1}, {Material::kSand, 1}}})},
     {"sandstone", mixed({{{Material::kSand, 3}, {Material::kStone, 1}}})},
     {"mossy-cobble", mixed({{{kCobble, 2}, {kLeaves, 1}}})},
     {"clay", mixed({{{Material::kEarth, 1}, {kBrick, 1}, {kPlain, 1}}})},
     {"ice", mixed({{{kGlass, 3}, {Material::kWater, 1}}})},
     {"lava", dyed(mixed({{{Material::kStone, 2}, {kLamp, 1}}}), 0xFF7020)},
     {"gold", dyed(pure(kMetal), 0xF0C838)},
     {"coal", dyed(pure(Material::kStone), 0x26262A)},
     {"red", dyed(pure(kCloth), 0xC03028)},
     {"orange", dyed(pure(kCloth), 0xE88428)},
     {"yellow", dyed(pure(kCloth), 0xF0D440)},
     {"green", dyed(pure(kCloth), 0x3C9C3C)},
     {"blue", dyed(pure(kCloth), 0x3058C0)},
     {"purple", dyed(pure(kCloth), 0x8440B0)},
     {"portal", dyed(mixed({{{Material::kWater, 3}, {kLamp, 1}}}), 0xC040FF)},
     {"lever", dyed(pure(kMetal), 0x902820)},
     {"button", pure(kPlain)},
     {"pressure_plate", dyed(pure(kMetal), 0xB8A070)},
     {"wire", dyed(pure(kMetal), 0x701410)},
     {"inverter", dyed(pure(kMetal), 0x283C90)},
     {"delay", dyed(pure(kMetal), 0x207048)},
     {"signal_lamp", dyed(pure(kPlain), 0x5C4630)},
     {"door", dyed(pure(Material::kBark), 0x8C5C30)},
     {"trapdoor", dyed(pure(kPlanks), 0x8C5C30)},
     {"gate", pure(kPlanks)},
     {"piston", dyed(pure(kMetal), 0x6E7078)},
     {"live_wire", dyed(pure(kLamp), 0xFF3820)},
     {"lit_lamp", pure(kLamp)}}};

// The last entry stands for every spare type.
constexpr auto kTypes = [] {
  std::array<BlockType, kBuiltInTypes + 1> types;
  types.fill(dyed(pure(kPlain), 0x808080));
  for (const Natural& natural : kNaturals) {
    for (int shade = 0; shade < natural.shades.count; ++shade) {
      types[natural.shades.shade(shade)] = dyed(pure(natural.material), natural.colour(shade));
    }
  }
  for (int shade = 0; shade < engine::kGrass.count; ++shade) {
    types[engine::kGrass.shade(shade)].side = pure(Material::kGrass).side;
  }
  for (std::size_t i = 0; i < kPlains.size(); ++i) types[kNaturalTypes + i] = kPlains[i].type;
  std::fill_n(&types[kPistonHeads.first], kPistonHeads.count, pure(kPlanks));
  return types;
}();

}  // namespace

const MaterialInfo& info_of(Material material) {
  return kMaterialInfo[static_cast<std::size_t>(material)];
}

std::optional<Material> material_named(std::string_view name) {
  const auto* found = std::ranges::find(kMaterialInfo, name, &MaterialInfo::name);
  if (found == kMaterialInfo.end()) return std::nullopt;
  return static_cast<Material>(found - kMaterialInfo.begin());
}

[[gnu::cold]] BlockType blend(std::array<Share, 4> mix) { return mixed(mix); }

[[gnu::hot]] const BlockType& built_in_type(Block type) {
  if (type < kBuiltInTypes) return kTypes[type];
  return kTypes[has_flowed(type) ? still_type_of(type) : kBuiltInTypes];
}

std::string_view built_in_name(Block type) {
  if (type == kAir) return "air";
  if (has_flowed(type)) type = still_type_of(type);
  if (type >= kNaturalTypes && type < blocks::kEnd) return kPlains[type - kNaturalTypes].name;
  if (kPistonHeads.has(type)) return "piston_head";
  for (const Natural& natural : kNaturals) {
    if (natural.shades.has(type)) return natural.name;
  }
  return "";
}

std::optional<Block> built_in_named(std::string_view name) {
  if (name == "air") return kAir;
  if (const auto* plain = std::ranges::find(kPlains, name, &Plain::name); plain != kPlains.end()) {
    return static_cast<Block>(kNaturalTypes + (plain - kPlains.begin()));
  }
  for (const Natural& natural : kNaturals) {
    if (natural.name == name) return natural.shades.at_level(128);
  }
  return std::nullopt;
}

}  // namespace engine
