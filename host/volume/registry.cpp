#include "host/volume/registry.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/volume/formats/foreign.hpp"

namespace volume {
namespace {

// The newest first. They are made on first use, because other files' constants fill them.
template <typename Entry>
std::vector<Entry>& registered() {
  static std::vector<Entry> entries;
  return entries;
}

template <typename Entry>
void enter(Entry entry) {
  std::vector<Entry>& entries = registered<Entry>();
  std::erase_if(entries, [&](const Entry& old) { return old.name == entry.name; });
  entries.insert(entries.begin(), std::move(entry));
}

const Format* format_by_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const Format& format : formats()) {
    if (std::ranges::count(format.extensions, extension) != 0) return &format;
  }
  return nullptr;
}

bool can_write(const Format& format) {
  return std::ranges::count(registered<Operator>(), format.name, &Operator::to) != 0;
}

}  // namespace

Registration::Registration(Format format) { enter(std::move(format)); }
Registration::Registration(Operator conversion) { enter(std::move(conversion)); }

const std::vector<Format>& formats() { return registered<Format>(); }

bool is_encoded(std::string_view format) {
  const auto found = std::ranges::find(formats(), format, &Format::name);
  return found != formats().end() && found->encoded;
}

const Format& format_of(const File& file) {
  for (const Format& format : formats()) {
    if (format.recognises && format.recognises(file)) return format;
  }
  if (file.folder) refuse("it is a folder, but not a Minecraft world");
  refuse_if_foreign(file);
  if (const Format* named = format_by_extension(file.path)) return *named;
  if (file.bytes.empty()) refuse("it is empty");
  refuse("it is not in any format that voxbeam reads");
}

const Format& format_to_write(std::string_view path) {
  const Format* const named = format_by_extension(path);
  if (named != nullptr && can_write(*named)) return *named;
  std::set<std::string> extensions;
  for (const Format& format : formats()) {
    if (!format.extensions.empty() && can_write(format))
      extensions.insert(format.extensions.front());
  }
  refuse("voxbeam writes only files that end in one of {}", fmt::join(extensions, " "));
}

std::vector<Operator> chain(const std::string& from, const std::string& to) {
  std::map<std::string, const Operator*> reached_by{{from, nullptr}};
  std::vector<std::string> queue{from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Operator& step : registered<Operator>()) {
      if (step.from != queue[next] || !reached_by.emplace(step.to, &step).second) continue;
      queue.push_back(step.to);
    }
  }
  if (!reached_by.contains(to)) refuse("no chain of operators leads from '{}' to '{}'", from, to);
  std::vector<Operator> steps;
  for (const Operator* step = reached_by[to]; step != nullptr; step = reached_by[step->from]) {
    steps.insert(steps.begin(), *step);
  }
  return steps;
}

Run reading(std::function<void(Job&, const File&, const Sink&)> read) {
  return [read = std::move(read)](Job& job, const Source& source, const Sink& sink) {
    const Volume input = gather(job, source);
    File in_memory;
    in_memory.bytes = view(input.whole);
    read(job, input.file ? *input.file : in_memory, sink);
  };
}

Run reading_whole(std::function<void(const File&, Volume&)> read) {
  return reading([read = std::move(read)](Job& job, const File& file, const Sink& sink) {
    Volume result(job);
    read(file, result);
    sink(std::move(result));
  });
}

Run writing(std::function<std::string(const Volume&)> write) {
  return [write = std::move(write)](Job& job, const Source& source, const Sink& sink) {
    Volume result(job);
    result.whole = job.allocator().copy(as_bytes(write(gather(job, source))));
    sink(std::move(result));
  };
}

Run part_by_part(std::function<Volume(Volume)> change) {
  return [change = std::move(change)](Job&, const Source& source, const Sink& sink) {
    source([&](Volume part) { sink(change(std::move(part))); });
  };
}

Run all_at_once(std::function<Volume(Volume)> change) {
  return [change = std::move(change)](Job& job, const Source& source, const Sink& sink) {
    sink(change(gather(job, source)));
  };
}

Volume gather(Job& job, const Source& source) {
  Volume all(job);
  source([&](Volume part) { all.absorb(std::move(part)); });
  return all;
}

}  // namespace volume
