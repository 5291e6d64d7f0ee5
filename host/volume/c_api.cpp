// No exception leaves this file, and no argument is trusted but the pointers.
#include "engine/content/designs.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"
#include "host/volume/output_guard.hpp"
#include "host/volume/pipeline.hpp"
#include "host/volume/voxbeam.h"

using namespace volume;

struct vxb_job {
  std::shared_ptr<Job> job = std::make_shared<Job>();
};

struct vxb_volume {
  std::shared_ptr<Job> owner;  // null for one that is lent to an operator
  std::string format;
  Volume volume;
};

namespace {

thread_local std::string last_error;

template <typename Result>
Result guarded(Result failure, const auto& work) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return 0;
    } else {
      return work();
    }
  } catch (const std::exception& error) {
    vxb_fail(error.what());
    return failure;
  }
}
int number_from(const auto& work) { return guarded(-1, work); }
vxb_volume* volume_from(const auto& work) {
  return guarded<vxb_volume*>(nullptr, [&] { return new vxb_volume(work()); });
}

Legend& legend_of(const vxb_volume* handle) { return handle->volume.job().legend; }

auto& cells_of(auto* handle) {
  if (is_encoded(handle->format)) refuse("the format '{}' has no plain cells", handle->format);
  return handle->volume;
}

Int3 cell_at(int x, int y, int z) { return box_in_world({x, y, z}, {1, 1, 1}).low; }

Box box_from(const std::int32_t* low, const std::int32_t* high) {
  const Long3 corner{low[0], low[1], low[2]};
  return box_in_world(corner, greatest(Long3{high[0], high[1], high[2]} - corner, {}));
}

Block block_in(const vxb_volume* handle, int block) {
  if (block < 0 || (block & ~engine::kBuilt) >= legend_of(handle).table().size()) {
    refuse("there is no block type {}", block);
  }
  return block;
}

void guard(const Options& options, const host::CommandFiles& files) {
  try {
    if (!options.force) host::refuse_losses(files);
  } catch (const std::runtime_error& error) {
    std::string cause = error.what();
    if (const std::size_t flag = cause.rfind("--force"); flag != std::string::npos) {
      cause.replace(flag, 2, "the job's option ");
    }
    throw std::runtime_error(cause);
  }
}

int attribute_in(const vxb_volume* handle, int attribute, int first) {
  const std::vector<Attribute>& known = legend_of(handle).attributes;
  if (attribute < first || attribute >= std::ssize(known) || known[attribute].name.empty()) {
    refuse("{} is not an attribute that can be used here", attribute);
  }
  return attribute;
}

}  // namespace

const char* vxb_error() { return last_error.c_str(); }

int vxb_fail(const char* cause) {
  try {
    last_error = host::printable(cause);
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";  // short enough to need none
  }
  return -1;
}

vxb_job* vxb_job_new() {
  return guarded<vxb_job*>(nullptr, [] { return new vxb_job; });
}

void vxb_job_free(vxb_job* job) { delete job; }

int vxb_job_set(vxb_job* job, const char* option, const char* value) {
  return number_from([&] { job->job->options.set(option, value); });
}

const char* vxb_job_warning(const vxb_job* job, size_t index) {
  const std::set<std::string>& warnings = job->job->warnings;
  return index < warnings.size() ? std::next(warnings.begin(), index)->c_str() : nullptr;
}

int vxb_convert_file(vxb_job* job, const char* input, const char* output) {
  return number_from([&] {
    Job apart(job->job->options);
    host::CommandFiles files;
    files.inputs = {input};
    const bool adds_to_world = apart.options.at && extension_of(output) == ".vxb";
    (adds_to_world ? files.updated : files.outputs).emplace_back(output);
    host::files_read().clear();  // of what the program loaded long ago
    guard(apart.options, files);
    apart.once_read = [&] { guard(apart.options, files); };
    convert(apart, input, output);
    job->job->warnings.merge(apart.warnings);
  });
}

vxb_volume* vxb_volume_new(vxb_job* job, const char* format) {
  return volume_from([&] { return vxb_volume{job->job, format, Volume(*job->job)}; });
}

void vxb_volume_free(vxb_volume* volume) { delete volume; }

const char* vxb_volume_format(const vxb_volume* volume) { return volume->format.c_str(); }

vxb_volume* vxb_load(vxb_job* job, const char* path) {
  return volume_from([&] { return vxb_volume{job->job, kChunks, load(*job->job, path)}; });
}

vxb_volume* vxb_terrain(vxb_job* job, uint32_t seed, const int32_t low[3], const int32_t high[3]) {
  return volume_from([&] {
    vxb_volume made{job->job, "terrain", Volume(*job->job)};
    made.volume.box = box_from(low, high);
    std::array<std::uint8_t, sizeof(engine::WorldSettings)> record{};
    made.volume.whole = job->job->allocator().copy(
        engine::storage::pack(engine::WorldSettings{.seed = seed}, record));
    return made;
  });
}

vxb_volume* vxb_convert(const vxb_volume* volume, const char* format) {
  return volume_from([&] {
    return vxb_volume{volume->owner, format,
                      convert(volume->volume.clone(), volume->format, format)};
  });
}

int vxb_save(const vxb_volume* volume, const char* path) {
  return number_from([&] {
    host::CommandFiles files;
    files.outputs = {path};
    host::files_read().clear();
    guard(volume->volume.job().options, files);
    save(convert(volume->volume.clone(), volume->format, kChunks), path);
  });
}

int vxb_block_named(const vxb_volume* volume, const char* name) {
  return number_from([&] {
    if (const std::optional<Block> block = legend_of(volume).type_named(name)) return *block;
    refuse("there is no block type '{}'", name);
  });
}

int vxb_block_add(vxb_volume* volume, const char* name, int base, uint32_t rgb) {
  return number_from([&] {
    Legend& legend = legend_of(volume);
    return legend.add_type(dyed(legend.type_of(block_in(volume, base)), rgb & 0xFFFFFF), name);
  });
}

int32_t vxb_block_colour(const vxb_volume* volume, int block) {
  return number_from([&] { return legend_of(volume).type_of(block_in(volume, block)).top; });
}

int vxb_get(const vxb_volume* volume, int32_t x, int32_t y, int32_t z) {
  return number_from([&] { return cells_of(volume).get({x, y, z}).block(); });
}

int vxb_set(vxb_volume* volume, int32_t x, int32_t y, int32_t z, int block) {
  return number_from([&] { cells_of(volume).set(cell_at(x, y, z), block_in(volume, block)); });
}

int vxb_set_custom(vxb_volume* volume, int32_t x, int32_t y, int32_t z, int block,
                   const char* design, int turns) {
  return number_from([&] {
    const std::optional<std::uint8_t> number = engine::design_named(design);
    if (!number) refuse("there is no design '{}'", design);
    cells_of(volume).set(
        cell_at(x, y, z),
        {kAir, {block_in(volume, block), *number, static_cast<std::uint8_t>(turns & 3), true}});
  });
}

int vxb_bounds(const vxb_volume* volume, int32_t low[3], int32_t high[3]) {
  return number_from([&] {
    const Box box = volume->volume.box | cells_of(volume).bounds();
    std::ranges::copy(std::array{box.low.x, box.low.y, box.low.z}, low);
    std::ranges::copy(std::array{box.high.x, box.high.y, box.high.z}, high);
  });
}

int vxb_attribute_add(vxb_volume* volume, const char* name, vxb_number number, int bits,
                      int components) {
  return number_from([&] {
    const auto small = [](int value) {
      return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    };
    const AttributeType type{static_cast<Number>(small(number)), small(bits), small(components)};
    const int attribute = legend_of(volume).add_attribute({name, type});
    const AttributeType& known = legend_of(volume).attributes[attribute].type;
    if (known != type) refuse("the attribute '{}' is already {}", name, known.text());
    return attribute;
  });
}

int vxb_attribute_named(const vxb_volume* volume, const char* name) {
  return number_from([&] {
    if (const std::optional<int> attribute = legend_of(volume).attribute_named(name))
      return *attribute;
    refuse("there is no attribute '{}'", name);
  });
}

int vxb_get_value(const vxb_volume* volume, int attribute, int32_t x, int32_t y, int32_t z,
                  double value[4]) {
  return number_from([&] {
    const Volume& cells = cells_of(volume);
    std::ranges::copy(cells.value(attribute_in(volume, attribute, 0), {x, y, z}), value);
    const auto region = cells.regions().find(region_of({x, y, z}));
    return region != cells.regions().end() && !region->second.layer(attribute).empty();
  });
}

int vxb_set_value(vxb_volume* volume, int attribute, int32_t x, int32_t y, int32_t z,
                  const double value[4]) {
  return number_from([&] {
    cells_of(volume).set_value(attribute_in(volume, attribute, kFirstOwnAttribute),
                               cell_at(x, y, z), {value[0], value[1], value[2], value[3]});
  });
}

int vxb_attribute_convert(vxb_volume* volume, int from, int to) {
  return number_from([&] {
    cells_of(volume).convert_attribute(attribute_in(volume, from, 0),
                                       attribute_in(volume, to, kFirstOwnAttribute));
  });
}

const uint8_t* vxb_bytes(const vxb_volume* volume, size_t* size) {
  const Bytes bytes = volume->volume.file ? volume->volume.file->bytes : view(volume->volume.whole);
  *size = bytes.size();
  return bytes.data();
}

int vxb_set_bytes(vxb_volume* volume, const void* bytes, size_t size) {
  return number_from([&] {
    volume->volume.whole =
        volume->volume.job().allocator().copy({static_cast<const std::uint8_t*>(bytes), size});
  });
}

int vxb_set_box(vxb_volume* volume, const int32_t low[3], const int32_t high[3]) {
  return number_from([&] { volume->volume.box = box_from(low, high); });
}

void vxb_each_region(const vxb_volume* volume, void (*visit)(const vxb_region*, void*),
                     void* user) {
  for (const auto& [key, region] : volume->volume.regions()) {
    const Bytes bytes = region.layer(kMaterial);
    if (bytes.empty()) continue;
    const std::uint32_t address =
        volume->volume.job().allocator().bus_address(bytes.data()).value_or(0);
    const vxb_region described{key.level, key.x,   key.y,        key.z,
                               key.w,     address, bytes.data(), bytes.size()};
    visit(&described, user);
  }
}

int vxb_register_format(const char* name, const char* description, const char* extension,
                        int (*recognises)(const uint8_t*, size_t, void*), void* user) {
  return number_from([&] {
    Format format{name, description};
    if (extension != nullptr) format.extensions = {extension_of(fmt::format(".{}", extension))};
    format.recognises = [=](const File& file) {
      return recognises != nullptr && !file.folder &&
             recognises(file.bytes.data(), file.bytes.size(), user) != 0;
    };
    const Registration registered(format);
  });
}

int vxb_register_operator(const char* name, const char* from, const char* to,
                          int (*run)(const vxb_volume*, vxb_volume*, void*), void* user) {
  return number_from([&] {
    const auto call = [run, user, in_format = std::string(from),
                       out_format = std::string(to)](Volume input) {
      vxb_volume out{nullptr, out_format, Volume(input.job())};
      const vxb_volume in{nullptr, in_format, std::move(input)};
      last_error = "an operator failed";
      if (run(&in, &out, user) != 0) throw Refusal(last_error);
      return std::move(out.volume);
    };
    const Registration registered(Operator{name, from, to, all_at_once(call)});
  });
}
