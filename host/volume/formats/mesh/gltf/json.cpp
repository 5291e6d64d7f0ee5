#include "host/volume/formats/mesh/gltf/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "host/volume/refusal.hpp"

namespace volume::mesh::gltf {
namespace {

// Also refuses nesting that is too deep, before any memory is spent on it.
std::string as_ascii(std::string_view text) {
  std::string ascii;
  ascii.reserve(text.size());
  int depth = 0;
  bool quoted = false, escaped = false;
  for (const char character : text) {
    if (const auto byte = static_cast<unsigned char>(character); quoted && byte >= 0x80) {
      ascii += fmt::format("%{:02X}", byte);
    } else {
      ascii += character;
    }
    if (quoted) {
      quoted = escaped || character != '"';
      escaped = !escaped && character == '\\';
    } else if (character == '"') {
      quoted = true;
    } else if (character == ']' || character == '}') {
      depth = std::max(depth - 1, 0);
    } else if ((character == '[' || character == '{') && ++depth > limit::kDepth) {
      refuse("its JSON is nested over {} deep", limit::kDepth);
    }
  }
  return ascii;
}

}  // namespace

std::shared_ptr<const nlohmann::json> Json::parse(std::string_view text) {
  const std::string ascii = as_ascii(text);
  try {
    return std::make_shared<const nlohmann::json>(nlohmann::json::parse(ascii));
  } catch (const nlohmann::json::parse_error& error) {
    if (error.byte > ascii.size()) refuse("it is truncated: its JSON has no end");
    refuse("line {} of its JSON is not valid",
           1 + std::count(ascii.begin(), ascii.begin() + error.byte - 1, '\n'));
  } catch (const nlohmann::json::out_of_range&) {
    refuse("its JSON has a number that is out of range");
  }
}

Json::Json(const nlohmann::json* value, std::string_view name)
    : value_(value != nullptr && value->is_null() ? nullptr : value), name_(name) {}

void Json::require(bool holds, const char* what) const {
  if (!holds) refuse("its '{}' is not {}", name_, what);
}

bool Json::is_text() const { return *this && value_->is_string(); }
bool Json::is_object() const { return *this && value_->is_object(); }

Json Json::operator[](std::string_view name) const {
  if (!*this) return Json(nullptr, name);
  require(value_->is_object() || value_->empty(), "an object");
  const auto member = value_->find(name);
  return Json(member == value_->end() ? nullptr : &*member, name);
}

Json Json::at(const Json& reference) const {
  if (!reference) refuse("it lacks a '{}' that it needs", reference.name_);
  if (reference.is_text() && is_object()) {
    const Json member = (*this)[reference.text()];
    if (!member) refuse("'{}' is not among its {}", printable(reference.text()), name_);
    return Json(member.value_, name_);
  }
  const std::uint64_t index = reference.whole(0);
  if (!*this || !value_->is_array() || index >= value_->size()) {
    refuse("the index {} is out of range of its {}", index, name_);
  }
  return Json(&(*value_)[index], name_);
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  if (!*this) return all;
  require(value_->is_structured(), "a list");
  for (const nlohmann::json& item : *value_) all.emplace_back(&item, name_);
  return all;
}

bool Json::flag(bool otherwise) const {
  if (!*this) return otherwise;
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

double Json::number(double otherwise) const {
  if (!*this) return otherwise;
  require(value_->is_number(), "a number");
  return value_->get<double>();
}

std::uint64_t Json::whole(std::uint64_t otherwise) const {
  if (!*this) return otherwise;
  const double value = number(0);
  require(value >= 0 && value < 0x1p48 && value == std::floor(value), "a count or an index");
  return static_cast<std::uint64_t>(value);
}

std::string_view Json::text() const {
  if (!*this) return {};
  require(value_->is_string(), "text");
  return value_->get_ref<const std::string&>();
}

}  // namespace volume::mesh::gltf
