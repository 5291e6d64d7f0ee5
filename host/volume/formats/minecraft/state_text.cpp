#include "host/volume/formats/minecraft/state_text.hpp"

#include <algorithm>

#include "host/support/number_text.hpp"

namespace volume::minecraft {
namespace {

constexpr std::string_view kNamespace = "minecraft:";

// Each compass point among words such as "ascending_east" becomes the next.
std::string with_sides_turned(std::string_view words) {
  std::string turned;
  for (const std::string_view word : split_at('_', words)) {
    const auto* side = std::ranges::find(kSides, word);
    turned.append(side == kSides.end() ? word : kSides[(side - kSides.begin() + 1) % 4]) += '_';
  }
  turned.pop_back();
  return turned;
}

// A rail's two ends have only one order.
std::string rail_shape(const std::string& ends) {
  for (const std::string_view shape :
       {"north_south", "east_west", "south_east", "south_west", "north_west", "north_east"}) {
    const std::vector<std::string_view> sides = split_at('_', shape);
    if (ends == std::string(sides[1]).append("_").append(sides[0])) return std::string(shape);
  }
  return ends;
}

void turn_property(std::string& key, std::string& value) {
  if (key == "axis") {
    if (value != "y") value = value == "x" ? "z" : "x";
  } else if (key == "rotation") {
    if (const auto sixteenths = host::number_within(value, 0, 15)) {
      value = std::to_string((*sixteenths + 4) % 16);
    }
  } else {
    value = key == "shape" ? rail_shape(with_sides_turned(value)) : with_sides_turned(value);
    key = with_sides_turned(key);
  }
}

}  // namespace

std::vector<std::string_view> split_at(char separator, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

StateText::StateText(std::string_view text) {
  if (text.starts_with(kNamespace)) text.remove_prefix(kNamespace.size());
  const std::size_t bracket = std::min(text.find('['), text.size());
  name = text.substr(0, bracket);
  std::string listed(text.substr(std::min(bracket + 1, text.size())));
  std::erase_if(listed, [](char letter) { return letter == ' ' || letter == ']'; });
  for (const std::string_view pair : split_at(',', listed)) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos || !(*this)[pair.substr(0, equals)].empty()) continue;
    properties.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
  }
}

std::string StateText::text() const {
  std::string text = std::string(name.find(':') == std::string::npos ? kNamespace : "") + name;
  char before = '[';
  for (const auto& [key, value] : properties) {
    text.append(1, std::exchange(before, ',')).append(key).append(1, '=').append(value);
  }
  return properties.empty() ? text : text + ']';
}

std::string_view StateText::operator[](std::string_view key) const {
  for (const auto& property : properties) {
    if (property.first == key) return property.second;
  }
  return {};
}

void StateText::set(std::string_view key, std::string_view value) {
  for (auto& property : properties) {
    if (property.first != key) continue;
    property.second = value;
    return;
  }
  properties.emplace_back(key, value);
  std::ranges::sort(properties);
}

void StateText::erase(std::string_view key) {
  std::erase_if(properties, [key](const auto& property) { return property.first == key; });
}

void StateText::turn(int quarters) {
  for (; quarters > 0; --quarters) {
    for (auto& [key, value] : properties) turn_property(key, value);
    std::ranges::sort(properties);
  }
}

}  // namespace volume::minecraft
