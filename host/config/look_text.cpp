#include "host/config/look_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "gen/regs.hpp"
#include "host/config/camera_text.hpp"
#include "host/support/number_text.hpp"

namespace host {
namespace {

namespace r = regs::raycaster;

struct Effect {
  std::string_view name;
  std::uint32_t mask;
};
constexpr std::array<Effect, 10> kEffects{
    {{"textures", r::kEffectsTextures.mask},
     {"occlusion", r::kEffectsOcclusion.mask},
     {"water", r::kEffectsWater.mask},
     {"customs", r::kEffectsCustoms.mask},
     {"daylight", r::kEffectsDaylight.mask},
     {"shadows", r::kEffectsShadows.mask},
     {"light", r::kEffectsLight.mask | r::kEffectsPlainLight.mask},
     {"normals", r::kEffectsNormals.mask},
     {"outline", r::kEffectsOutline.mask},
     {"boxes", r::kEffectsBoxes.mask}}};

int parse_whole(std::string_view name, std::string_view text, int least, int greatest) {
  if (const auto value = number_within(text, least, greatest)) return *value;
  throw std::invalid_argument(
      fmt::format("{} is '{}', not a whole number from {} to {}", name, text, least, greatest));
}

engine::Int3 block_in(const std::vector<std::string_view>& fields) {
  using engine::kWorldReach;
  return {parse_whole("X", fields[0], -kWorldReach, kWorldReach),
          parse_whole("Y", fields[1], -kWorldReach, kWorldReach),
          parse_whole("Z", fields[2], -kWorldReach, kWorldReach)};
}

}  // namespace

std::uint16_t parse_time(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) throw std::invalid_argument("a time is HH:MM, as in 18:30");
  return static_cast<std::uint16_t>(60 * parse_whole("the hour", text.substr(0, colon), 0, 23) +
                                    parse_whole("the minute", text.substr(colon + 1), 0, 59));
}

std::string format_time(std::uint16_t minute) {
  return fmt::format("{:02}:{:02}", minute / 60, minute % 60);
}

engine::Int3 parse_block(std::string_view text) {
  const std::vector<std::string_view> fields = split_at_commas(text);
  if (fields.size() != 3) throw std::invalid_argument("a block is X,Y,Z");
  return block_in(fields);
}

void parse_lamp(std::string_view text, engine::Look& look) {
  const std::vector<std::string_view> fields = split_at_commas(text);
  const bool carried = fields[0] == "eye";
  const std::size_t place_fields = carried ? 1 : 3;
  if (text == "none") {
    look.lamp = engine::Lamp::kNone;
    return;
  }
  if (fields.size() != place_fields && fields.size() != place_fields + 1) {
    throw std::invalid_argument("a lamp is none, eye[,REACH] or X,Y,Z[,REACH]");
  }
  look.lamp = carried ? engine::Lamp::kCarried : engine::Lamp::kPlaced;
  if (!carried) look.lamp_block = block_in(fields);
  if (fields.size() > place_fields) {
    look.lamp_reach = static_cast<std::uint8_t>(parse_whole("REACH", fields.back(), 1, 255));
  }
}

void leave_out(std::string_view names, engine::Look& look) {
  for (const std::string_view name : split_at_commas(names)) {
    const auto* const effect = std::ranges::find(kEffects, name, &Effect::name);
    if (effect != kEffects.end()) {
      look.effects &= ~effect->mask;
    } else if (name == "dither") {
      look.dither = false;
    } else if (name == "all") {
      look.effects = 0;
    } else {
      std::string known;
      for (const Effect& other : kEffects) known += fmt::format("{}, ", other.name);
      throw std::invalid_argument(
          fmt::format("'{}' is not an effect; use {}dither or all", name, known));
    }
  }
}

std::string_view format_rays(engine::Resolution resolution) {
  constexpr std::array kRays{"400x240", "800x480", "400x240 or 800x480"};
  return kRays.at(static_cast<std::size_t>(resolution));
}

engine::Resolution toggled(engine::Resolution resolution) {
  using enum engine::Resolution;
  return resolution == kNative ? kHalf : kNative;
}

}  // namespace host
