#include "host/config/camera_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace host {
namespace {

constexpr double kUnitsPerDegree = engine::kQuarterTurn / 90.0;

double parse_field(std::string_view name, std::string_view field, double limit) {
  const bool plus = field.starts_with('+') && !field.starts_with("+-");
  const char* const end = field.data() + field.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(field.data() + (plus ? 1 : 0), end, value);
  if (error == std::errc{} && stop == end && std::abs(value) <= limit) return value;
  throw std::invalid_argument(
      fmt::format("{0} is '{1}', not a number from -{2:.0f} to {2:.0f}", name, field, limit));
}

std::int64_t parse_position(std::string_view name, std::string_view field) {
  return std::llround(parse_field(name, field, engine::kWorldReach) * engine::kOneBlock);
}

}  // namespace

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    std::string_view field = text.substr(start, end - start);
    while (field.starts_with(' ')) field.remove_prefix(1);
    while (field.ends_with(' ')) field.remove_suffix(1);
    fields.push_back(field);
    start = end + 1;
  }
  return fields;
}

engine::Angle to_angle(double degrees) {
  return static_cast<engine::Angle>(std::llround(std::fmod(degrees, 360) * kUnitsPerDegree));
}

double to_degrees(engine::Angle angle) { return angle / kUnitsPerDegree; }

double to_blocks(std::int64_t position) {
  return static_cast<double>(position) / engine::kOneBlock;
}

engine::Teleport parse_camera(std::string_view text) {
  constexpr double kGreatestYaw = 1e6;
  std::vector<std::string_view> fields = split_at_commas(text);
  if (fields.size() != 5) {
    throw std::invalid_argument(fmt::format("'{}' is not five numbers, X,Y,Z,YAW,PITCH", text));
  }
  const bool above_surface = fields[1].starts_with('~');
  if (above_surface) fields[1] = fields[1].size() == 1 ? "0" : fields[1].substr(1);
  return {.camera = {.position = {parse_position("X", fields[0]), parse_position("Y", fields[1]),
                                  parse_position("Z", fields[2])},
                     .yaw = to_angle(parse_field("YAW", fields[3], kGreatestYaw)),
                     .pitch = to_angle(parse_field("PITCH", fields[4], 90))},
          .above_surface = above_surface};
}

std::string format_camera(const engine::Camera& camera) {
  // Adding 0 turns -0 into 0.
  const auto rounded = [](double value) { return std::round(value * 100) / 100 + 0.0; };
  const auto& [x, y, z] = camera.position;
  return fmt::format("{},{},{},{},{}", rounded(to_blocks(x)), rounded(to_blocks(y)),
                     rounded(to_blocks(z)), rounded(to_degrees(camera.yaw)),
                     rounded(to_degrees(camera.pitch)));
}

}  // namespace host
