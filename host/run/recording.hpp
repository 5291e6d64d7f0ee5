// A script that carries the world that it starts in, since that world's own file moves on. The
// world is in comments, as lines of `#vxb` and hexadecimal digits.
#pragma once

#include <optional>
#include <string>

#include "host/config/script.hpp"
#include "host/run/game_world.hpp"
#include "host/support/files.hpp"

namespace host {

struct Recording {
  Script script;
  std::optional<world::Reader> world;  // none in a script that was typed
};

// As parse_script() and read_script().
Recording parse_recording(std::string_view text, const std::string& name);
Recording read_recording(const OptionalPath& file);

// The file of --record, if there is one.
class Recorder {
 public:
  // Throws if it cannot be written, so make this before the game starts. The `arguments` of play go
  // into its heading, and `saves` says whether the world's own file moves on.
  Recorder(const OptionalPath& file, std::string_view arguments, const GameWorld& world,
           bool saves);
  void save(const Script& script);

 private:
  std::optional<OutputFile> file_;
  std::string heading_;
  world::Bytes world_;
};

}  // namespace host
