// What each id and its four bits of data became in 1.13.
#include <algorithm>
#include <bit>

#include "host/support/number_text.hpp"
#include "host/volume/formats/minecraft/state_text.hpp"

namespace volume::minecraft {
namespace {

// In a spelling, * is the name that the id has in blocks.toml. {2:a|b|c} chooses by the data's bits
// from bit 2 on, and is its first choice if they go past the last. {2#3} is the number that those
// bits make under the mask 3, and {2?} is whether bit 2 is set. $name is one of kPhrases.
struct Spelling {
  std::string_view ids;  // with ranges
  std::string_view state;
};

// clang-format off
constexpr std::pair<std::string_view, std::string_view> kPhrases[] = {
    {"$six", "facing={0:down|up|north|south|west|east}"},
    {"$wall", "facing={0:north|north|north|south|west|east}"},
    {"$level", "facing={0:south|west|north|east}"},
    {"$woods", "{0:oak|spruce|birch|jungle|acacia|dark_oak}"},
    {"$logs", "{2:log[axis=y]|log[axis=x]|log[axis=z]|wood[axis=y]}"},
    {"$stones", "{0:smooth_stone|sandstone|petrified_oak|cobblestone|brick|stone_brick|"
                "nether_brick|quartz}_slab"},
    {"$half", "type={3:bottom|top}"},
    {"$rails", "north_south|east_west|ascending_east|ascending_west|ascending_north|"
               "ascending_south"},
    {"$torch", "{0:torch[|wall_torch[facing=east,|wall_torch[facing=west,|"
               "wall_torch[facing=south,|wall_torch[facing=north,}"},
    {"$mount", "face={0:ceiling|wall|wall|wall|wall|floor|floor|ceiling}"},
    {"$sandstone", "{0:|chiseled_|cut_}"},
};

constexpr Spelling kSpellings[] = {
    {"6", "$woods_sapling[stage={3#1}]"},
    {"8-11", "*[level={0#15}]"},
    {"17", "{0:oak|spruce|birch|jungle}_$logs"},
    {"162", "{0:acacia|dark_oak}_$logs"},
    {"18 161", "*[distance=1,persistent={2?}]"},
    {"19", "{0:sponge|wet_sponge}"},
    {"23 158", "*[$six,triggered={3?}]"},
    {"24", "$sandstonesandstone"},
    {"179", "$sandstonered_sandstone"},
    {"26", "*[$level,occupied={2?},part={3:foot|head}]"},
    {"27 28 157", "*[powered={3?},shape={0:$rails}]"},
    {"66", "*[shape={0:$rails|south_east|south_west|north_west|north_east}]"},
    {"29 33", "*[extended={3?},$six]"},
    {"34 36", "*[$six,type={3:normal|sticky}]"},
    {"43", "{3:$stones[type=double]|{0:smooth_stone|smooth_sandstone|$stones[type=double]|"
           "$stones[type=double]|$stones[type=double]|$stones[type=double]|$stones[type=double]|"
           "smooth_quartz}}"},
    {"44", "$stones[$half]"},
    {"125", "$woods_slab[type=double]"},
    {"126 182 205", "*[$half]"},
    {"181", "{3:red_sandstone_slab[type=double]|smooth_red_sandstone}"},
    {"204", "purpur_slab[type=double]"},
    {"46", "*[unstable={0?}]"},
    {"50", "$torch]"},
    {"75", "redstone_$torchlit=false]"},
    {"76", "redstone_$torchlit=true]"},
    {"51 81 83", "*[age={0#15}]"},
    {"59 104 105 141 142", "*[age={0#7}]"},
    {"115 207 212", "*[age={0#3}]"},
    {"200", "*[age={0:0|1|2|3|4|5}]"},
    {"53 67 108 109 114 128 134-136 156 163 164 180 203",
     "*[facing={0:east|west|south|north},half={2:bottom|top},shape=straight]"},
    {"54 65 68 130 146 177", "*[$wall]"},
    {"55 147 148", "*[power={0#15}]"},
    {"60", "*[moisture={0#7}]"},
    {"61", "*[$wall,lit=false]"},
    {"62", "*[$wall,lit=true]"},
    {"63 176", "*[rotation={0#15}]"},
    {"64 71 193-197", "*[{3:facing={0:east|south|west|north},half=lower,hinge=left,open={2?}|"
                      "facing=north,half=upper,hinge={0:left|right},open=false,powered={1?}}]"},
    {"69", "*[$mount,facing={0:west|east|west|south|north|north|west|north},powered={3?}]"},
    {"77 143", "*[$mount,facing={0:north|east|west|south|north},powered={3?}]"},
    {"70 72", "*[powered={0?}]"},
    {"73 123", "*[lit=false]"},
    {"74 124", "*[lit=true]"},
    {"78", "*[layers={0:1|2|3|4|5|6|7|8}]"},
    {"84", "*[has_record={0?}]"},
    {"86 91 235-250", "*[$level]"},
    {"92", "*[bites={0:0|1|2|3|4|5|6}]"},
    {"93", "*[delay={2:1|2|3|4},$level,powered=false]"},
    {"94", "*[delay={2:1|2|3|4},$level,powered=true]"},
    {"96 167", "*[facing={0:north|south|west|east},half={3:bottom|top},open={2?}]"},
    {"97", "infested_{0:stone|cobblestone|stone_bricks|mossy_stone_bricks|cracked_stone_bricks|"
           "chiseled_stone_bricks}"},
    {"99 100", "{0:*[down=false,east=false,north=false,south=false,up=false,west=false]|"
               "*[down=false,east=false,south=false]|*[down=false,east=false,south=false,west=false]|"
               "*[down=false,south=false,west=false]|*[down=false,east=false,north=false,south=false]|"
               "*[down=false,east=false,north=false,south=false,west=false]|"
               "*[down=false,north=false,south=false,west=false]|*[down=false,east=false,north=false]|"
               "*[down=false,east=false,north=false,west=false]|*[down=false,north=false,west=false]|"
               "mushroom_stem[down=false,up=false]|*|*|*|*|mushroom_stem}"},
    {"106", "*[east={3?},north={2?},south={0?},west={1?}]"},
    {"107 183-187", "*[$level,open={2?},powered={3?}]"},
    {"117", "*[has_bottle_0={0?},has_bottle_1={1?},has_bottle_2={2?}]"},
    {"118", "{0:*|water_*[level=1]|water_*[level=2]|water_*[level=3]}"},
    {"120", "*[eye={2?},$level]"},
    {"127", "*[age={2:0|1|2},$level]"},
    {"131", "*[attached={2?},$level,powered={3?}]"},
    {"132", "*[attached={2?},disarmed={3?},powered={0?}]"},
    {"137 210 211", "*[conditional={3?},$six]"},
    {"144", "{0:*|*|*[$wall]|*[$wall]|*[$wall]|*[$wall]}"},
    {"145", "{2:|chipped_|damaged_}anvil[$level]"},
    {"149 150", "*[$level,mode={2:compare|subtract},powered={3?}]"},
    {"151", "*[inverted=false,power={0#15}]"},
    {"178", "*[inverted=true,power={0#15}]"},
    {"154", "*[enabled={3:true|false},facing={0:down|down|north|south|west|east}]"},
    {"155", "{0:*|chiseled_quartz_block|*[axis=y]|*[axis=x]|*[axis=z]}"},
    {"170 202 216", "*[axis={2:y|x|z}]"},
    // An upper half did not know its plant.
    {"175", "{3:{0:sunflower|lilac|tall_grass|large_fern|rose_bush|peony}[half=lower]|"
            "tall_grass[half=auto]}"},
    {"198 219-234", "*[$six]"},
    {"218", "*[$six,powered={3?}]"},
    {"255", "*[mode={0:save|load|corner|data}]"},
};
// clang-format on

unsigned number_in(std::string_view digits) {
  return host::number_within(digits, 0U, 255U).value_or(0);
}

bool lists(std::string_view ids, unsigned id) {
  return std::ranges::any_of(split_at(' ', ids), [id](std::string_view range) {
    const std::vector<std::string_view> ends = split_at('-', range);
    return number_in(ends.front()) <= id && id <= number_in(ends.back());
  });
}

// What is between a pair of braces, with no others inside.
std::string chosen(std::string_view choice, unsigned data) {
  const unsigned bits = data >> number_in(choice.substr(0, 1));
  const std::string_view rest = choice.substr(2);
  if (choice[1] == '?') return (bits & 1) != 0 ? "true" : "false";
  if (choice[1] == '#') return std::to_string(bits & number_in(rest));
  const std::vector<std::string_view> choices = split_at('|', rest);
  const std::size_t place = bits & (std::bit_ceil(choices.size()) - 1);
  return std::string(choices[place < choices.size() ? place : 0]);
}

void replace_each(std::string& text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
    text.replace(at, old.size(), with);
  }
}

}  // namespace

StateText numbered_state(unsigned id, unsigned data, std::string_view by_id) {
  const auto* spelling =
      std::ranges::find_if(kSpellings, [id](const Spelling& one) { return lists(one.ids, id); });
  if (spelling == std::end(kSpellings)) return StateText(by_id);
  std::string text(spelling->state);
  for (const auto& [name, phrase] : kPhrases) replace_each(text, name, phrase);
  for (std::size_t close = 0; (close = text.find('}')) != std::string::npos;) {
    const std::size_t open = text.rfind('{', close);
    text.replace(open, close + 1 - open, chosen(text.substr(open + 1, close - open - 1), data));
  }
  replace_each(text, "*", StateText(by_id).name);
  return StateText(text);
}

}  // namespace volume::minecraft
