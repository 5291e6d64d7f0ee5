// A model's file, as something for the game to paste.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/protocol/messages.hpp"

namespace host {

struct ModelClip {
  std::string path;
  std::vector<engine::ModelPart> parts;
  std::vector<std::string> warnings;  // of the reader's, each naming the file
};

// Any format that the pipeline reads. Throws std::runtime_error("PATH: the cause"), and whatever
// `progress` throws.
ModelClip read_model_clip(
    const std::string& path, std::function<void(double done)> progress = [](double) {});

}  // namespace host
