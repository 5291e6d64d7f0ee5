// The materials of an OBJ file, from its MTL files.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "host/volume/formats/mesh/context.hpp"
#include "host/volume/formats/mesh/material.hpp"

namespace volume::mesh {

class MaterialLibrary {
 public:
  // `lists` are what follows each mtllib.
  MaterialLibrary(const File& model, const std::set<std::string>& lists, Context& context);

  // Grey if it is unknown, or the name is empty. Only now are its statements and textures read.
  Material material(const std::string& name) const;

 private:
  struct Definition {
    const File* file;
    std::vector<std::string> statements;
  };

  // Returns whether it is there.
  bool add(const File& model, std::string_view name);

  Context& context_;
  bool complete_ = true;
  std::set<const File*> files_;
  std::deque<Definition> definitions_;
  std::map<std::string, const Definition*> by_name_, by_loose_name_;
};

}  // namespace volume::mesh
