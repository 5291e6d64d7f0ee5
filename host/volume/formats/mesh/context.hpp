// What a reader has beside the model's own bytes: the files that it names, and the user's ear.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "host/volume/file.hpp"
#include "host/volume/formats/mesh/picture.hpp"
#include "host/volume/job.hpp"

namespace volume::mesh {

class Context {
 public:
  Context(Job& job, const File& model) : job_(job), model_(model) {}

  // The file that `from` calls `name`, which may have been written on another system. Or null.
  // It may lie beside the model instead.
  const File* find(const File& from, std::string_view name);

  // These decode each picture once. They warn of one that cannot be had, and return null.
  const Picture* picture(const File& from, std::string_view name);
  const Picture* picture(Bytes bytes, std::string_view name);

  void warn(const std::string& warning);
  void not_understood(std::string_view what);
  void warn_of_no_coordinates();
  // The file has points or lines, which have no surface.
  void leave_out_lines() { has_lines_ = true; }
  bool has_lines() const { return has_lines_; }

 private:
  std::optional<std::string> in_any_case(std::string folder, std::string_view name);

  Job& job_;
  const File& model_;
  std::int64_t pixels_left_ = std::int64_t{1} << 31;
  bool has_lines_ = false;
  std::map<std::string, std::shared_ptr<const File>> files_;            // by path
  std::map<std::string, std::map<std::string, std::string>> listings_;  // by lower-case name
  std::map<const std::uint8_t*, std::optional<Picture>> pictures_;
};

std::string without_percent_escapes(std::string_view name);

}  // namespace volume::mesh
