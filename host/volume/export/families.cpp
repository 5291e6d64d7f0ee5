#include "host/volume/export/families.hpp"

#include <algorithm>

#include "host/volume/formats/scene/looks.hpp"

namespace volume::minecraft {
namespace {

constexpr Family::Fit kAnyShape = Family::Fit::kAnyShape;

// clang-format off
constexpr std::pair<std::string_view, std::string_view> kSets[] = {
    {"$dyes", "{white,orange,magenta,light_blue,yellow,lime,pink,gray,light_gray,cyan,purple,blue,"
              "brown,green,red,black}"},
    {"$woods", "{$trees,bamboo,crimson,warped}"},
    {"$trees", "{oak,spruce,birch,jungle,acacia,dark_oak,mangrove,cherry}"},
    {"$steps", "{$woods,stone,$walls,dark_prismarine,prismarine_brick,purpur,quartz,$ages_cut_copper}"},
    {"$walls", "{cobblestone,mossy_cobblestone,stone_brick,mossy_stone_brick,granite,diorite,andesite,"
               "cobbled_deepslate,polished_deepslate,deepslate_brick,tuff,tuff_brick,brick,mud_brick,"
               "sandstone,red_sandstone,prismarine,nether_brick,red_nether_brick,blackstone,"
               "polished_blackstone_brick,end_stone_brick}"},
    {"$ages_", "{,exposed_,weathered_,oxidized_}"},
    {"$corals", "{tube,brain,bubble,fire,horn}_coral"},
    {"$ores", "{coal,iron,copper,gold,redstone,lapis,diamond,emerald}_ore"},
    {"$heads", "{zombie,player,creeper,dragon,piglin}"},
    {"$level", "facing=north|east|south|west"},
    {"$six", "facing=north|east|south|west|up|down"},
    {"$arms", "north=false|true east=false|true south=false|true west=false|true"},
};

constexpr Family kFamilies[] = {
    {"stone cobblestone mossy_cobblestone smooth_stone granite diorite andesite cobbled_deepslate "
     "tuff calcite dripstone_block obsidian amethyst_block blackstone netherrack end_stone "
     "grass_block dirt coarse_dirt podzol mud packed_mud clay moss_block snow_block packed_ice "
     "blue_ice sandstone red_sandstone bricks {stone,mossy_stone,deepslate,tuff,mud,nether,red_nether,"
     "polished_blackstone,end_stone}_bricks purpur_block quartz_block prismarine dark_prismarine "
     "{iron,gold,netherite,diamond,emerald,lapis,coal}_block waxed_copper_block "
     "waxed_{exposed,weathered,oxidized}_copper $woods_planks terracotta glass tinted_glass "
     "$dyes_{wool,concrete,terracotta,stained_glass} glowstone sea_lantern shroomlight water",
     "lava ice sand red_sand gravel $dyes_concrete_powder bedrock $ores deepslate_$ores rooted_dirt "
     "farmland dirt_path mycelium crying_obsidian respawn_anchor budding_amethyst sculk sculk_catalyst "
     "reinforced_deepslate nether_{gold,quartz}_ore {crimson,warped}_nylium soul_{sand,soil} "
     "gilded_blackstone ancient_debris magma_block {nether,warped}_wart_block chorus_flower "
     "deepslate_tiles quartz_bricks prismarine_bricks raw_{iron,copper}_block redstone_block "
     "copper_block {exposed,weathered,oxidized}_copper {exposed,weathered,oxidized}_cut_copper "
     "bamboo_mosaic mangrove_roots cactus pumpkin melon dried_kelp_block mushroom_stem "
     "{brown,red}_mushroom_block {,dead_}$corals_block sponge wet_sponge redstone_lamp beacon "
     "{crafting,cartography,fletching,smithing}_table bookshelf composter note_block jukebox "
     "honeycomb_block lodestone spawner tnt target slime_block honey_block end_portal",
     "", kAnyShape},
    {"{$trees,azalea}_leaves", "flowering_azalea_leaves", "persistent=true"},
    {"{,stripped_}$trees_{log,wood} {,stripped_}{crimson,warped}_{stem,hyphae} deepslate basalt "
     "quartz_pillar purpur_pillar {ochre,verdant,pearlescent}_froglight",
     "bamboo_block bone_block hay_block muddy_mangrove_roots", "axis=y|x|z"},
    {"$steps_slab smooth_stone_slab", "petrified_oak_slab",
     "type=bottom|top waterlogged=false", kAnyShape},
    {"$steps_stairs", "",
     "$level half=bottom|top shape=straight|inner_left|inner_right|outer_left|outer_right "
     "waterlogged=false", kAnyShape},
    {"$woods_fence nether_brick_fence", "", "$arms waterlogged=false", kAnyShape},
    {"glass_pane $dyes_stained_glass_pane iron_bars", "", "$arms waterlogged=false", kAnyShape},
    {"$walls_wall", "",
     "north=none|low east=none|low south=none|low west=none|low up=true waterlogged=false", kAnyShape},
    {"$dyes_carpet moss_carpet", "lily_pad redstone_wire", "", kAnyShape},
    {"$woods_trapdoor iron_trapdoor $ages_copper_trapdoor", "",
     "$level half=bottom|top open=false|true waterlogged=false", kAnyShape},
    {"$woods_door iron_door $ages_copper_door", "", "$level hinge=left|right open=false|true half=auto"},
    {"$woods_fence_gate", "", "$level open=false|true"},
    {"$woods_button stone_button polished_blackstone_button", "",
     "$level face=wall|floor|ceiling", kAnyShape},
    {"lever", "", "$level face=wall|floor|ceiling powered=false|true"},
    {"{$woods,stone,polished_blackstone,light_weighted,heavy_weighted}_pressure_plate"},
    {"snow", "", "layers=1|2|4"},
    {"short_grass fern dead_bush dandelion poppy blue_orchid allium azure_bluet oxeye_daisy "
     "{orange,pink}_tulip oak_sapling {brown,red}_mushroom seagrass kelp_plant sugar_cane torch "
     "soul_torch flower_pot cauldron",
     "{red,white}_tulip cornflower lily_of_the_valley wither_rose torchflower spore_blossom "
     "{spruce,birch,jungle,acacia,dark_oak,cherry}_sapling {,flowering_}azalea sweet_berry_bush "
     "hanging_roots bamboo kelp {cave,weeping,twisting}_vines{,_plant} {crimson,warped}_{roots,fungus} "
     "nether_{wart,sprouts} sea_pickle wheat carrots potatoes beetroots {pumpkin,melon}_stem "
     "{,dead_}$corals{,_fan} redstone_torch candle fire soul_fire cobweb cake enchanting_table "
     "daylight_detector sculk_{sensor,shrieker} scaffolding brewing_stand chorus_plant conduit "
     "turtle_egg dragon_egg"},
    {"", "tall_grass large_fern sunflower lilac rose_bush peony tall_seagrass pitcher_plant",
     "half=auto"},
    {"vine", "glow_lichen sculk_vein", "$arms"},
    {"wall_torch soul_wall_torch",
     "redstone_wall_torch furnace blast_furnace smoker loom beehive bee_nest chiseled_bookshelf "
     "carved_pumpkin jack_o_lantern {,chipped_,damaged_}anvil lectern stonecutter grindstone bell "
     "cocoa tripwire_hook repeater comparator end_portal_frame $dyes_glazed_terracotta pink_petals "
     "{skeleton,wither_skeleton}_wall_skull $heads_wall_head $dyes_wall_banner", "$level"},
    {"ladder $woods_wall_sign",
     "{,trapped_,ender_}chest decorated_pot {,soul_}campfire big_dripleaf {,dead_}$corals_wall_fan",
     "$level waterlogged=false"},
    {"", "dispenser dropper observer barrel {,sticky_}piston piston_head {,$dyes_}shulker_box "
     "end_rod lightning_rod amethyst_cluster {small,medium,large}_amethyst_bud", "$six"},
    {"", "hopper", "facing=down|north|east|south|west"},
    {"", "$dyes_bed", "$level part=foot|head"},
    {"$woods_sign",
     "$woods_hanging_sign $dyes_banner {skeleton,wither_skeleton}_skull $heads_head",
     "rotation=0|4|8|12"},
    {"lantern soul_lantern", "", "hanging=false|true waterlogged=false"},
    {"chain", "", "axis=y|x|z waterlogged=false"},
    {"", "nether_portal", "axis=x|z"},
    {"", "pointed_dripstone", "vertical_direction=up|down thickness=tip|middle waterlogged=false"},
    {"rail", "",
     "shape=north_south|east_west|ascending_north|ascending_east|ascending_south|ascending_west|"
     "south_east|south_west|north_west|north_east waterlogged=false"},
    {"", "{powered,detector,activator}_rail",
     "shape=north_south|east_west|ascending_north|ascending_east|ascending_south|ascending_west"},
};

constexpr std::string_view kEndingsWithEntities =
    "chest barrel shulker_box furnace smoker hopper dispenser dropper crafter brewing_stand "
    "lectern jukebox chiseled_bookshelf decorated_pot sign banner player_head player_wall_head "
    "spawner command_block";
// clang-format on

std::string with_sets(std::string_view list) {
  std::string text(list);
  for (std::size_t at = 0; (at = text.find('$')) != std::string::npos;) {
    const auto& [name, set] = *std::ranges::find_if(kSets, [&](const auto& one) {
      return std::string_view(text).substr(at).starts_with(one.first);
    });
    text.replace(at, name.size(), set);
  }
  return text;
}

// As a shell would. Braces within braces may give a name twice.
void expand(const std::string& word, std::vector<std::string>& names) {
  const std::size_t close = word.find('}');
  if (close == std::string::npos) {
    if (std::ranges::count(names, word) == 0) names.push_back(word);
    return;
  }
  const std::size_t open = word.rfind('{', close);
  for (const std::string_view choice :
       split_at(',', std::string_view(word).substr(open + 1, close - open - 1))) {
    expand(std::string(word).replace(open, close + 1 - open, choice), names);
  }
}

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names;
  const std::string text = with_sets(list);
  for (const std::string_view word : words_of(text)) expand(std::string(word), names);
  return names;
}

// Calls `visit(key, values)`.
void for_each_property(const Family& family, auto visit) {
  const std::string text = with_sets(family.properties);
  for (const std::string_view word : words_of(text)) {
    const std::size_t equals = word.find('=');
    visit(word.substr(0, equals), split_at('|', word.substr(equals + 1)));
  }
}

}  // namespace

std::vector<StateText> Family::poses() const {
  std::vector<StateText> all{StateText("")};
  for_each_property(*this, [&](std::string_view key, const std::vector<std::string_view>& values) {
    if (values.size() == 1) return;
    for (const StateText& pose : std::exchange(all, {})) {
      for (const std::string_view value : values) all.emplace_back(pose).set(key, value);
    }
  });
  return all;
}

void Family::complete(StateText& state) const {
  for_each_property(*this, [&](std::string_view key, const std::vector<std::string_view>& values) {
    if (state[key].empty()) state.set(key, values.front());
  });
}

bool Family::allows(std::string_view key, std::string_view value) const {
  bool allowed = false;
  for_each_property(*this, [&](std::string_view own, const std::vector<std::string_view>& values) {
    if (own == key) allowed = std::ranges::count(values, value) != 0;
  });
  return allowed;
}

std::span<const Member> members() {
  static const std::vector<Member> kAll = [] {
    std::vector<Member> all;
    for (const Family& family : kFamilies) {
      for (std::string& name : names_in(family.stand_ins))
        all.push_back({std::move(name), &family, true});
      for (std::string& name : names_in(family.others))
        all.push_back({std::move(name), &family, false});
    }
    return all;
  }();
  return kAll;
}

const Member* member_named(std::string_view name) {
  const std::span<const Member> all = members();
  const auto found = std::ranges::find(all, name, &Member::name);
  return found != all.end() ? &*found : nullptr;
}

bool has_block_entity(std::string_view name) {
  return std::ranges::any_of(words_of(kEndingsWithEntities),
                             [name](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace volume::minecraft
