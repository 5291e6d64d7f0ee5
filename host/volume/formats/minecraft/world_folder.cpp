// A Minecraft world: its folder, its level.dat, or a folder of regions.
#include <filesystem>
#include <set>

#include "host/volume/formats/minecraft/region.hpp"

namespace volume::minecraft {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const File& file) { return file.folder ? file.path : file.beside("."); }

// Sorted. Those beside them in entities/ and poi/ hold no terrain.
std::set<std::string> regions_of(const fs::path& world, std::string_view dimension) {
  const bool overworld = dimension == "overworld";
  const std::string modern =
      fmt::format("dimensions/minecraft/{}{}/region", overworld ? "" : "the_", dimension);
  const char* const classic = overworld               ? "region"
                              : dimension == "nether" ? "DIM-1/region"
                                                      : "DIM1/region";
  std::set<std::string> regions;
  for (const char* folder : {modern.c_str(), classic, overworld ? "" : classic}) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(world / folder, error)) {
      if (corner_named(last_name_of(entry.path().native()))) regions.insert(entry.path());
    }
    if (!regions.empty()) break;
  }
  // Upgrading a world to .mca leaves its old regions behind.
  const auto is_old = [](const std::string& path) { return path.ends_with(".mcr"); };
  if (!std::ranges::all_of(regions, is_old)) std::erase_if(regions, is_old);
  return regions;
}

bool looks_like_world(const File& file) {
  if (!file.folder) return static_cast<bool>(Tag::root(file)["Data"]["LevelName"]);
  return is_file(file.path + "/level.dat") || !regions_of(file.path, "overworld").empty();
}

// The spawn point only aims the camera, so a level.dat that cannot be read is no loss.
std::optional<Int3> spawn_of(const std::string& level_dat) {
  try {
    const std::shared_ptr<const File> file = File::open(level_dat);
    const Tag data = Tag::root(*file)["Data"];
    if (const Tag spawn = data["spawn"]["pos"]) return cast<int>(spawn.point());
    return cast<int>(Long3{data["SpawnX"].integer(), 0, data["SpawnZ"].integer()});
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void read_world(Job& job, const File& file, const Sink& sink) {
  const fs::path world = folder_of(file);
  std::set<std::string> regions = regions_of(world, job.options.dimension);
  if (std::error_code error; regions.empty() && fs::is_directory(world / "db", error)) {
    refuse("it is a Bedrock world, and voxbeam reads only those of the Java edition");
  }
  if (regions.empty()) refuse("it has no .mca regions for the {}", job.options.dimension);
  if (job.options.dimension == "overworld") job.focus = spawn_of(world / "level.dat");

  RegionReader reader(job);
  std::erase_if(regions, [&](const std::string& path) {
    return !reader.wants(corner_named(last_name_of(path)).value_or(Int3{}), kRegionSide);
  });
  const double share = 1 / static_cast<double>(std::max<std::size_t>(regions.size(), 1));
  double done = 0;
  for (const std::string& path : regions) {
    blaming(path, [&] { reader.read(*File::open(path), done, share, sink); });
    done += share;
  }
  reader.finish();
}

const Registration kWorldFolder[] = {
    Format{"minecraft-world", "Minecraft world", {}, looks_like_world},
    Operator{"read-minecraft-world", "minecraft-world", kChunks, reading(read_world)},
};

}  // namespace
}  // namespace volume::minecraft
