// voxbeam worlds: lists the library.
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <ctime>
#include <stdexcept>

#include "host/cli/commands/commands.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/world/library.hpp"

namespace host {
namespace {

struct WorldsOptions {
  bool json = false;
};

// A file that cannot be read is listed too, with the cause.
Json describe(const std::filesystem::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  std::array<char, 32> saved{};
  std::strftime(saved.data(), saved.size(), "%F %R", std::localtime(&status.st_mtime));
  Json entry{{"path", path.string()}, {"bytes", status.st_size}, {"saved", saved.data()}};
  try {
    const world::Reader reader(path);
    const auto origin = reader.get<world::Origin>(world::Key::origin());
    entry["seed"] = reader.settings().seed;
    entry["made_from"] = origin ? Json(origin->name.text()) : Json();
  } catch (const std::runtime_error& error) {
    entry["error"] = error.what();
  }
  return entry;
}

std::string as_line(const Json& entry) {
  const auto text = [&entry](const char* key) { return printable(entry[key].get<std::string>()); };
  const std::string start = fmt::format("{}  {:>9} bytes  ", text("saved"), entry["bytes"].dump());
  if (entry.contains("error")) return start + text("error") + '\n';
  return fmt::format(
      "{}{}  ({})\n", start, text("path"),
      entry["made_from"].is_null() ? "seed " + entry["seed"].dump() : "from " + text("made_from"));
}

int worlds(const WorldsOptions& options) {
  const std::string folder = world::library_folder();
  Json entries = Json::array();
  for (const std::filesystem::path& path : world::library_worlds())
    entries.push_back(describe(path));
  if (options.json) {
    print_json({{"folder", folder}, {"worlds", entries}});
  } else if (entries.empty()) {
    print_now(fmt::format("There are no worlds in {} yet; 'voxbeam play' makes one\n",
                          printable(folder)));
  } else {
    for (const Json& entry : entries) print_now(as_line(entry));
  }
  return kExitSuccess;
}

}  // namespace

void add_worlds(Commands& commands) {
  Command& command =
      commands.emplace_back("worlds", "List the worlds that play has made", "--json");
  command.json(command.runs(worlds).json);
}

}  // namespace host
