// The formats, and the operators that lead from one to another: docs/reference/pipeline.md.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "host/volume/file.hpp"
#include "host/volume/volume.hpp"

namespace volume {

// A volume travels as a stream of parts, so that a large world is never all in memory. No two parts
// share a column of 128 x 128 cells. Calling a Source runs all the operators before it.
using Sink = std::function<void(Volume)>;
using Source = std::function<void(const Sink&)>;
using Run = std::function<void(Job&, const Source&, const Sink&)>;

// Sparse regions of plain values. Every conversion between files passes through it.
inline constexpr const char* kChunks = "chunks";

struct Format {
  std::string name;
  std::string description;
  // The rest is for files. An extension chooses what to write, and which reader explains a file
  // that none recognises.
  std::vector<std::string> extensions = {};
  std::function<bool(const File&)> recognises = {};
  bool encoded = false;  // its regions' layers are not plain values
};

struct Operator {
  std::string name;
  std::string from;
  std::string to;
  Run run;
};

// Adds to the registry, in place of any with the same name. A source file's own constants do so.
struct Registration {
  Registration(Format format);
  Registration(Operator conversion);
};

const std::vector<Format>& formats();
bool is_encoded(std::string_view format);
// These three refuse what they cannot find.
const Format& format_of(const File& file);
const Format& format_to_write(std::string_view path);
// The fewest operators. Among equals, those that were registered last.
std::vector<Operator> chain(const std::string& from, const std::string& to);

// The common shapes of operator. A reader must be safe with any bytes.
Run reading(std::function<void(Job&, const File&, const Sink&)> read);
Run reading_whole(std::function<void(const File&, Volume&)> read);
Run writing(std::function<std::string(const Volume&)> write);
Run part_by_part(std::function<Volume(Volume)> change);
Run all_at_once(std::function<Volume(Volume)> change);

// All the parts as one.
Volume gather(Job& job, const Source& source);

}  // namespace volume
