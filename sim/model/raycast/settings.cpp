#include "sim/model/raycast/settings.hpp"

#include <algorithm>

namespace sim::raycast {
namespace {

namespace r = regs::raycaster;

Settings::Three axes(const Registers& registers, std::uint32_t first,
                     regs::Field field = {0, ~0U}) {
  return {field.get(registers[first]), field.get(registers[first + 4]),
          field.get(registers[first + 8])};
}

Settings::Three channels(std::uint32_t rgb) { return {rgb & 255, rgb >> 8 & 255, rgb >> 16 & 255}; }

bool is_on(const Registers& registers, regs::Field effect) {
  return effect.get(registers[r::kEffects]) != 0;
}

bool is_sun_negative(const Registers& registers, unsigned axis) {
  return r::kSunXNegative.get(registers[r::kSunX + 4 * axis]) != 0;
}

}  // namespace

Settings::Settings(const Registers& registers)
    : native(r::kModeNative.get(registers[r::kMode]) != 0),
      banded(r::kModeBanded.get(registers[r::kMode]) != 0),
      first_ring(r::kModeFirstRing.get(registers[r::kMode])),
      last_ring(std::min(r::kModeLastRing.get(registers[r::kMode]), 5U)),
      eye(axes(registers, r::kCameraX, r::kCameraXPosition)),
      corner(axes(registers, r::kCornerX)),
      right(axes(registers, r::kRightX)),
      down(axes(registers, r::kDownX)),
      view(r::kLimitsView.get(registers[r::kLimits])),
      ceiling((eye[1] >> 4 | 63) + 64 * r::kLimitsHeadroom.get(registers[r::kLimits])),
      fog_start(r::kFogStart.get(registers[r::kFog])),
      fog_density(r::kFogDensity.get(registers[r::kFog])),
      horizon(channels(registers[r::kHorizon])),
      zenith(channels(registers[r::kZenith])),
      negative_light(axes(registers, r::kLightX, r::kLightXNegative)),
      positive_light(axes(registers, r::kLightX, r::kLightXPositive)),
      textures(is_on(registers, r::kEffectsTextures)),
      occlusion(is_on(registers, r::kEffectsOcclusion)),
      water(is_on(registers, r::kEffectsWater)),
      customs(is_on(registers, r::kEffectsCustoms)),
      daylight(is_on(registers, r::kEffectsDaylight)),
      lamp(is_on(registers, r::kEffectsLamp)),
      shadows(is_on(registers, r::kEffectsShadows)),
      lamp_casts(is_on(registers, r::kEffectsLampCasts)),
      outline(is_on(registers, r::kEffectsOutline)),
      light(is_on(registers, r::kEffectsLight)),
      plain_light(is_on(registers, r::kEffectsPlainLight) && !light),
      normals(is_on(registers, r::kEffectsNormals) && daylight),
      ambient(channels(registers[r::kAmbient])),
      sunlight(channels(registers[r::kSunlight])),
      glow(channels(registers[r::kGlow])),
      lamplight(channels(registers[r::kLamplight])),
      sun(axes(registers, r::kSunX, r::kSunXMagnitude)),
      sun_negative{is_sun_negative(registers, 0), is_sun_negative(registers, 1),
                   is_sun_negative(registers, 2)},
      shadow_reach(r::kShadowReach.get(registers[r::kShadow])),
      shadow_cuts(registers[r::kShadowCut]),
      lamp_texel(axes(registers, r::kLampX, r::kLampXPosition)),
      lamp_fade(r::kLampFadeRate.get(registers[r::kLampFade])),
      murk_colour(r::kMurkColour.get(registers[r::kMurk])),
      murk_density(r::kMurkDensity.get(registers[r::kMurk])),
      sharpness(r::kSharpnessSixteenths.get(registers[r::kSharpness])),
      stars(daylight ? r::kStarsDensity.get(registers[r::kStars]) : 0),
      outlined_block(axes(registers, r::kOutlineX, r::kOutlineXBlock)),
      boxes(registers[r::kBoxes] & r::kBoxesLine.mask),
      box_count(is_on(registers, r::kEffectsBoxes) ? r::kBoxCountCount.get(registers[r::kBoxCount])
                                                   : 0) {}

}  // namespace sim::raycast
