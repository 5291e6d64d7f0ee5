#include "host/run/options.hpp"

#include "host/volume/file.hpp"
#include "host/volume/output_guard.hpp"

namespace host {

void Options::guard_outputs() const {
  if (force) return;
  CommandFiles files;
  const auto list = [](auto& paths, const auto&... named) {
    ((named ? paths.push_back(*named) : void()), ...);
  };
  list(files.inputs, world, firmware, script, load_snapshot, program, uart_input, config);
  list(files.outputs, screen, screen_text, trace, waves, profile, heat_map, save_snapshot, record);
  if (waves) files.outputs.push_back(std::filesystem::path(*waves).replace_extension(".gtkw"));
  const bool adds_to_world =
      import.at && output && volume::extension_of(output->string()) == ".vxb";
  list(adds_to_world ? files.updated : files.outputs, output);
  list(files.updated, flash_file);
  list(files.picture_folders, pictures);
  refuse_losses(files);
}

}  // namespace host
