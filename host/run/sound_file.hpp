// A WAV file of what the `sound` block plays: 16-bit PCM, in stereo.
#pragma once

#include <filesystem>
#include <string>

#include "host/support/files.hpp"
#include "sim/sockets.hpp"

namespace host {

class SoundFile {
 public:
  // Checks that it can be written.
  explicit SoundFile(const std::filesystem::path& path);

  void add(sim::SoundSample sample);
  void save();

 private:
  OutputFile file_;
  std::string bytes_;  // with room for the header
  bool is_full_ = false;
};

}  // namespace host
