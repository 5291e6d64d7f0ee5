// The files that Assimp sees: the model and those beside it, tidied where it would misread them.
#pragma once

#include <assimp/IOSystem.hpp>
#include <deque>
#include <optional>
#include <string>

#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh {

class AssimpFiles final : public Assimp::IOSystem {
 public:
  AssimpFiles(Kind kind, const File& model);

  // With the extension that makes Assimp choose the right reader.
  const std::string& model_name() const { return model_name_; }
  // The first file that was asked for in vain, if no other beside the model was found.
  std::string missing() const { return found_any_ ? "" : missing_; }
  // A file that the model refers to. It may have been saved on another system.
  std::optional<std::string_view> read(std::string name);

  bool Exists(const char* /*name*/) const override { return true; }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;

 private:
  std::optional<std::string_view> read_materials(const std::string& names);

  Kind kind_;
  const File& model_;
  std::string model_name_;
  std::string_view model_text_;
  std::string missing_;
  bool found_any_ = false;
  std::vector<std::shared_ptr<const File>> opened_;
  std::deque<std::string> tidied_;
};

}  // namespace volume::mesh
