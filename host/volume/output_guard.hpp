// Keeps a command from writing over a world, or over what it reads.
#pragma once

#include <filesystem>
#include <vector>

namespace host {

struct CommandFiles {
  std::vector<std::filesystem::path> inputs;
  std::vector<std::filesystem::path> outputs;          // each is replaced whole
  std::vector<std::filesystem::path> updated;          // each is read, and written back with more
  std::vector<std::filesystem::path> picture_folders;  // any PNG in one may be replaced
};

// Throws std::runtime_error, naming the file and --force, if writing would lose a world or an
// input. Whatever this thread has read so far counts as an input, such as a model's textures.
void refuse_losses(const CommandFiles& files);

}  // namespace host
