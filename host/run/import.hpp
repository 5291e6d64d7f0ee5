// The volume pipeline as the commands use it: with progress and warnings on standard error.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "host/run/world_options.hpp"
#include "host/support/stopwatch.hpp"
#include "host/volume/job.hpp"
#include "host/world/reader.hpp"

namespace host {

// A job that reads a source.
class Import {
 public:
  explicit Import(const WorldSource& source);
  ~Import() { end_line(); }

  volume::Job& job() { return job_; }
  // After the work: says what the readers had to tell.
  void finish();

 private:
  void show(double done);
  void end_line();

  std::string name_;
  volume::Job job_;
  bool on_terminal_;
  bool line_open_ = false;
  Stopwatch stopwatch_;
  double next_report_;  // in seconds
};

// Whether it is anything but a whole world's file.
bool needs_importing(const WorldSource& source);
// By way of a temporary file, which is gone when this returns.
world::Reader import_as_world(const WorldSource& source);
// A new world of the default terrain, with the scene of this text in it.
world::Reader scene_in_terrain(std::span<const std::uint8_t> text, const engine::Int3& corner);
// Its compact file, for a flash, whatever its format.
world::Image world_for_flash(const WorldSource& source);

// The longest world's file that the board's flash holds.
std::uint32_t flash_room();

}  // namespace host
