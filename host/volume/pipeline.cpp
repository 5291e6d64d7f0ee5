#include "host/volume/pipeline.hpp"

#include <utility>

#include "host/support/files.hpp"
#include "host/volume/edits.hpp"
#include "host/volume/placing.hpp"
#include "host/volume/stored.hpp"
#include "host/world/reader.hpp"

namespace volume {
namespace {

Source through(Job& job, Source source, const Run& run) {
  return [&job, source = std::move(source), run](const Sink& sink) { run(job, source, sink); };
}

Source converted(Job& job, Source source, const std::string& from, const std::string& to) {
  for (const Operator& step : chain(from, to)) source = through(job, std::move(source), step.run);
  return source;
}

// It can be run once.
Source stream_of(Volume& volume) {
  return [&volume](const Sink& sink) { sink(std::move(volume)); };
}

void report_changes(Job& job) {
  const Legend& legend = job.legend;
  if (legend.largest_colour_change) {
    job.warnings.insert(
        fmt::format("a world has room for {} block types, so near ones were merged; {}",
                    legend.own_types().size(), legend.largest_colour_change.text()));
  }
  if (legend.most_texels_changed != 0) {
    job.warnings.insert(fmt::format(
        "a world has room for {} designs, so further ones became the likest; the largest change is "
        "{} of a design's {} texels",
        legend.own_designs().size(), legend.most_texels_changed, Design{}.cells.size()));
  }
  if (legend.coats_left_out != 0) {
    job.warnings.insert(
        fmt::format("a world has room for {} painted texels and decorations, so {} were left out",
                    legend.coats().size(), legend.coats_left_out));
  }
}

// The world is opened only now, when its writer has locked it.
Source into_world(Job& job, const Source& model, const std::string& world) {
  return [&job, model, world](const Sink& sink) {
    const auto reader = std::make_shared<const host::world::Reader>(world);
    Volume cells = gather(job, model);
    Legend own = std::exchange(job.legend, {});
    std::shared_ptr<StoredWorld> base;
    blaming(world, [&] { base = std::make_shared<StoredWorld>(reader, job.legend); });
    base->renumber(take_into_world(cells, own));
    job.base = base;
    sink(std::move(cells));
  };
}

// The file as "chunks", cut and moved as the options ask. If it is to go into a `world`, that
// becomes the job's base, and its legend the job's.
Source read(Job& job, const std::string& path, std::string& format,
            const std::optional<std::string>& world = {}) {
  const std::shared_ptr<const File> file = File::open(path);
  format = format_of(*file).name;
  const Source whole_file = [&job, file](const Sink& sink) {
    Volume input(job);
    input.file = file;
    sink(std::move(input));
  };
  Source source = converted(job, whole_file, format, kChunks);
  if (const std::optional<Box> area = job.options.area) {
    source = through(job, source, part_by_part([area = *area](Volume part) {
                       crop(part, area);
                       return part;
                     }));
  }
  if (world) source = into_world(job, source, *world);
  if (job.options.moves_model()) {
    source = through(job, source, all_at_once([&job](Volume model) {
                       if (!job.base) job.legend.start.reset();
                       job.focus.reset();
                       turn_origins(model, job.options.turn);
                       return placed(model);
                     }));
  }
  return source;
}

// Also gives a model the camera that shows it.
Source counted(Job& job, const Source& source, Census& census) {
  return [&job, source, &census](const Sink& sink) {
    source([&](Volume part) {
      census.add(part);
      sink(std::move(part));
    });
    Legend& legend = job.legend;
    if (legend.start || legend.from_world) return;
    legend.start = census.camera(job.focus);
    legend.shown_from_start = {census.bounds().low, census.bounds().high};
  };
}

// A format's last operator leaves the file's bytes, unless it has written the file itself.
void write(Job& job, const Source& chunks, const std::string& format, const std::string& path) {
  host::OutputFile file(path);
  std::optional<host::OutputFile> companion;
  if (const std::optional<std::string> name = companion_of(path)) companion.emplace(*name);
  job.output = path;
  const Volume result = gather(job, converted(job, chunks, kChunks, format));
  job.output.clear();
  if (!result.whole) return;
  job.once_read();
  file.stage(as_text(view(result.whole)));
  if (companion && !job.companion.empty()) {
    companion->stage(std::exchange(job.companion, {}));
    companion->commit();
  }
  file.commit();
}

std::string format_for(const std::string& output) {
  std::string format;
  blaming(output, [&] { format = format_to_write(output).name; });
  return format;
}

}  // namespace

std::string recognise(const std::string& input) {
  std::string format;
  blaming(input, [&] { format = format_of(*File::open(input)).name; });
  return format;
}

Summary describe(Job& job, const std::string& input) {
  Summary summary;
  blaming(input, [&] {
    counted(job, read(job, input, summary.format), summary.census)([](const Volume&) {});
  });
  report_changes(job);
  return summary;
}

Summary convert(Job& job, const std::string& input, const std::string& output) {
  const std::string format = format_for(output);
  job.base.reset();
  std::optional<std::string> world;
  if (job.options.at && format == kWorldFormat && is_file(output)) world = output;
  Summary summary;
  blaming(input, [&] {
    if (world && !job.legend.unused()) refuse("placing it into a world needs a job of its own");
    Source chunks = counted(job, read(job, input, summary.format, world), summary.census);
    if (world) chunks = through(job, chunks, all_at_once(laid_over_base));
    write(job, chunks, format, output);
  });
  job.base.reset();
  report_changes(job);
  return summary;
}

Volume load(Job& job, const std::string& input) {
  Volume volume(job);
  std::string format;
  blaming(input, [&] { volume = gather(job, read(job, input, format)); });
  report_changes(job);
  return volume;
}

void save(Volume volume, const std::string& output) {
  Job& job = volume.job();
  Census census;
  const std::string format = format_for(output);
  const auto start = job.legend.start;  // the camera for this volume would not suit the next
  blaming(output, [&] { write(job, counted(job, stream_of(volume), census), format, output); });
  job.legend.start = start;
  report_changes(job);
}

Volume convert(Volume volume, const std::string& from, const std::string& to) {
  Job& job = volume.job();
  return gather(job, converted(job, stream_of(volume), from, to));
}

}  // namespace volume
