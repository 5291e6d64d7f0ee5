#include "host/run/model_clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "engine/content/clip.hpp"
#include "host/volume/pipeline.hpp"

namespace host {
namespace {

using engine::Clip;

engine::Contents contents_of(const volume::Cell& cell) {
  if (!cell.custom.present) return {cell.cube};
  return {cell.cube, cell.custom.in_chunk()};
}

// Throws std::length_error with the cause.
std::vector<std::uint8_t> clip_of(const volume::Volume& model) {
  const volume::Box bounds = model.bounds();
  if (bounds.empty()) throw std::length_error("it has no blocks to paste");
  const auto [x, y, z] = bounds.size();
  if (std::max({x, y, z}) > Clip::kLongestSide) {
    throw std::length_error(
        fmt::format("it is {} x {} x {} blocks, and a paste has at most {} a side; 'voxbeam "
                    "convert' takes more",
                    x, y, z, Clip::kLongestSide));
  }
  std::vector<std::uint8_t> bytes(Clip::kMostBytes);
  engine::ClipWriter writer(bytes, volume::cast<int>(bounds.size()));
  while (writer.wants_cells() && !writer.overflowed()) {
    writer.add(contents_of(model.get(bounds.low + writer.next_cell())));
  }
  const volume::Legend& legend = model.job().legend;
  writer.add_legend(legend.own_types(), legend.own_designs(), legend.coats());
  if (writer.overflowed()) {
    throw std::length_error("it is too detailed for the clipboard; 'voxbeam convert' takes more");
  }
  bytes.resize(writer.size());
  return bytes;
}

std::vector<engine::ModelPart> parts_of(std::span<const std::uint8_t> bytes) {
  std::vector<engine::ModelPart> parts;
  for (engine::ModelPart part{static_cast<std::uint32_t>(bytes.size())}; part.offset < part.total;
       part.offset += part.bytes.size()) {
    const auto rest = bytes.subspan(part.offset);
    std::copy_n(rest.begin(), std::min(rest.size(), part.bytes.size()), part.bytes.begin());
    parts.push_back(part);
  }
  return parts;
}

}  // namespace

ModelClip read_model_clip(const std::string& path, std::function<void(double)> progress) try {
  volume::Job job;
  job.progress = std::move(progress);
  ModelClip clip{path, parts_of(clip_of(volume::load(job, path))), {}};
  for (const std::string& warning : job.warnings) {
    clip.warnings.push_back(fmt::format("{}: {}", path, warning));
  }
  if (!job.unknown_blocks.empty()) {
    clip.warnings.push_back(
        fmt::format("{}: {} kinds of block are unknown; 'voxbeam info' lists them", path,
                    job.unknown_blocks.size()));
  }
  return clip;
} catch (const std::length_error& error) {
  throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
}

}  // namespace host
