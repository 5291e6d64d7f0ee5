#include "host/volume/pipeline.hpp"

#include "host/files.hpp"
#include "host/volume/edits.hpp"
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

// The file as "chunks", cut and moved as the options ask.
Source read(Job& job, const std::string& path, std::string& format) {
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
  if (const std::optional<Options::Position> at = job.options.at) {
    source = through(job, source, all_at_once([&job, at = *at](const Volume& model) {
                       if (!job.base) job.legend.start.reset();
                       return moved(model, at);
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
    if (!legend.start && !legend.from_world) legend.start = census.camera(job.focus);
  };
}

// A format's last operator leaves the file's bytes, unless it has written the file itself.
void write(Job& job, const Source& chunks, const std::string& format, const std::string& path) {
  host::OutputFile file(path);
  job.output = path;
  const Volume result = gather(job, converted(job, chunks, kChunks, format));
  job.output.clear();
  if (!result.whole) return;
  file.stage(as_text(view(result.whole)));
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
  return summary;
}

Summary convert(Job& job, const std::string& input, const std::string& output) {
  const std::string format = format_for(output);
  job.base.reset();
  if (job.options.at && format == kWorldFormat && is_file(output)) {
    blaming(output, [&] {
      if (!job.legend.unused()) refuse("placing a model into a world needs a job of its own");
      job.base =
          std::make_shared<StoredWorld>(std::make_shared<host::world::Reader>(output), job.legend);
    });
  }
  Summary summary;
  blaming(input, [&] {
    Source chunks = counted(job, read(job, input, summary.format), summary.census);
    if (job.base) chunks = through(job, chunks, all_at_once(laid_over_base));
    write(job, chunks, format, output);
  });
  job.base.reset();
  return summary;
}

Volume load(Job& job, const std::string& input) {
  Volume volume(job);
  std::string format;
  blaming(input, [&] { volume = gather(job, read(job, input, format)); });
  return volume;
}

void save(Volume volume, const std::string& output) {
  Job& job = volume.job();
  Census census;
  const std::string format = format_for(output);
  const auto start = job.legend.start;  // the camera for this volume would not suit the next
  blaming(output, [&] { write(job, counted(job, stream_of(volume), census), format, output); });
  job.legend.start = start;
}

Volume convert(Volume volume, const std::string& from, const std::string& to) {
  Job& job = volume.job();
  return gather(job, converted(job, stream_of(volume), from, to));
}

}  // namespace volume
