// voxbeam init: starts a firmware project.
#include <fmt/core.h>

#include <set>

#include "host/cli/commands/commands.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/support/shared_folder.hpp"

namespace host {
namespace {

struct InitOptions {
  bool json = false;
  OptionalPath folder;
};

bool is_taken(const std::filesystem::path& name) {
  std::error_code ignored;
  return exists(symlink_status(name, ignored));
}

// Nothing in a project names the SDK's place but this link, so it can be moved or shared.
void link_sdk(const std::filesystem::path& link, const std::filesystem::path& sdk) {
  std::error_code error;
  if (is_symlink(link, error)) remove(link, error);
  create_directory_symlink(sdk, link, error);
  if (!error) return;
  throw std::runtime_error(
      fmt::format("{}: cannot link it to the SDK: {}", link.string(), error.message()));
}

int init(const InitOptions& options) {
  const std::filesystem::path folder = options.folder.value_or(""), sdk = shared_folder() / "sdk";
  if (!is_taken(sdk / "voxbeam.mk")) {
    throw std::runtime_error(sdk.string() + ": there is no SDK; 'make' builds it");
  }
  make_folder(folder);
  link_sdk(folder / "sdk", sdk);

  std::set<std::string> made, kept;
  for (const auto& entry : std::filesystem::directory_iterator(sdk / "project")) {
    const std::filesystem::path name = entry.path().filename();
    if (is_taken(folder / name)) {
      kept.insert(name);
      continue;
    }
    OutputFile file(folder / name);
    file.stage(read_file(entry));
    file.commit();
    made.insert(name);
  }

  if (options.json) {
    print_json(
        {{"folder", folder.string()}, {"sdk", sdk.string()}, {"made", made}, {"kept", kept}});
    return kExitSuccess;
  }
  for (const std::string& name : kept) print_now(fmt::format("Kept {} as it was\n", name));
  print_now(
      fmt::format("The project is in {}. There, run 'make', and then 'voxbeam play --firmware "
                  "build/main.elf'\n",
                  printable(folder.string())));
  return kExitSuccess;
}

}  // namespace

void add_init(Commands& commands) {
  Command& command = commands.emplace_back("init", "Start a firmware project", "my-game");
  InitOptions& options = command.runs(init);
  command.json(options.json);
  command
      .file("folder", "DIR", "No file there is replaced, but its link to the SDK is renewed",
            options.folder, nullptr)
      .required = true;
}

}  // namespace host
