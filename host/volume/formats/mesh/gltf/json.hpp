// A glTF file's JSON, behind a view that checks types and keeps the library's header to one source.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

namespace volume::mesh::gltf {

// A value, or the lack of one. Asking for the wrong type refuses the file.
class Json {
 public:
  Json() = default;
  // Bytes beyond ASCII come out as percent escapes, so names in any encoding do no harm.
  static std::shared_ptr<const nlohmann::json> parse(std::string_view text);
  explicit Json(const nlohmann::json* value, std::string_view name = "JSON");

  explicit operator bool() const { return value_ != nullptr; }
  // By which value it is, not by what it holds.
  bool operator<(const Json& other) const { return std::less()(value_, other.value_); }
  bool is_text() const;
  bool is_object() const;

  // `name` must outlast the result.
  Json operator[](std::string_view name) const;
  // The item of a list by its index; or, as glTF 1 has it, the member of an object by its name.
  Json at(const Json& reference) const;
  // Of a list or an object.
  std::vector<Json> items() const;

  bool flag(bool otherwise) const;
  double number(double otherwise) const;
  std::uint64_t whole(std::uint64_t otherwise) const;  // below 2^48
  std::string_view text() const;
  // As many as it has, and the rest from `otherwise`.
  template <std::size_t Count>
  std::array<double, Count> numbers(std::array<double, Count> otherwise) const {
    const std::vector<Json> given = items();
    for (std::size_t i = 0; i < Count && i < given.size(); ++i) {
      otherwise[i] = given[i].number(otherwise[i]);
    }
    return otherwise;
  }

  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

 private:
  void require(bool holds, const char* what) const;

  const nlohmann::json* value_ = nullptr;
  std::string_view name_;
};

}  // namespace volume::mesh::gltf
