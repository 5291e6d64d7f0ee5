#include "host/run/import.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "host/support/printable.hpp"
#include "host/volume/pipeline.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/writer.hpp"
#include "sim/pins/flash_chip.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;

// In seconds. A terminal's line is rewritten, but a log gets a new one each time.
constexpr double kTerminalPause = 0.1, kLogPause = 3;

struct TemporaryFolder {
  std::string path = fs::temp_directory_path() / "voxbeam-XXXXXX";

  TemporaryFolder() {
    if (mkdtemp(path.data()) != nullptr) return;
    throw std::runtime_error(fmt::format("{}: cannot write: {}", path, std::strerror(errno)));
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

}  // namespace

Import::Import(const WorldSource& source)
    : name_(source.path.value()),
      job_(source.import),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_report_(on_terminal_      ? kTerminalPause
                   : source.progress ? 0
                                     : kLogPause) {
  job_.progress = [this](double done) { show(done); };
}

void Import::show(double done) {
  if (stopwatch_.seconds() < next_report_) return;
  next_report_ = stopwatch_.seconds() + (on_terminal_ ? kTerminalPause : kLogPause);
  fmt::print(stderr, "{}: {:.0f}% read{}", printable(name_), 100 * done,
             on_terminal_ ? '\r' : '\n');
  line_open_ = on_terminal_;
}

void Import::end_line() {
  if (std::exchange(line_open_, false)) std::fputs("\x1B[K", stderr);
}

void Import::finish() {
  constexpr std::size_t kMostListed = 50;
  end_line();
  for (const std::string& warning : job_.warnings) tell(fmt::format("{}: {}", name_, warning));
  if (job_.unknown_blocks.empty()) return;
  std::string listed;
  std::size_t count = 0;
  for (const std::string& block : job_.unknown_blocks) {
    if (count++ < kMostListed) listed += (listed.empty() ? "" : ", ") + block;
  }
  if (count > kMostListed)
    listed += fmt::format(", and {} more that info lists", count - kMostListed);
  tell(fmt::format("{}: unknown blocks, which --blocks can give looks to: {}", name_, listed));
}

bool needs_importing(const WorldSource& source) {
  return source.import.area || source.import.built || source.import.moves_model() ||
         volume::recognise(source.path.value()) != volume::kWorldFormat;
}

world::Reader import_as_world(const WorldSource& source) {
  const TemporaryFolder folder;
  const std::string path = folder.path + "/model.vxb";
  Import import(source);
  volume::convert(import.job(), source.path.value(), path);
  import.finish();
  return world::Reader(path);
}

world::Reader scene_in_terrain(std::span<const std::uint8_t> text, const engine::Int3& corner) {
  const TemporaryFolder folder;
  const std::string scene = folder.path + "/scene.toml", path = folder.path + "/world.vxb";
  OutputFile file(scene);
  file.stage({reinterpret_cast<const char*>(text.data()), text.size()});
  file.commit();
  {
    world::Writer terrain(path);
    terrain.put(world::Key::settings(), engine::WorldSettings::for_new_world());
    terrain.finish();
  }
  WorldSource source{scene};
  source.import.at = {corner};
  Import import(source);
  volume::convert(import.job(), scene, path);
  return world::Reader(path);
}

world::Image world_for_flash(const WorldSource& source) {
  if (needs_importing(source)) return import_as_world(source).image();
  return world::Reader(source.path.value_or("")).image();
}

std::uint32_t flash_room() { return world::largest_file_on(sim::pins::FlashChip::kUsualSize); }

}  // namespace host
