#include "tests/import/desk.hpp"

#include <fstream>
#include <set>

#include "engine/content/designs.hpp"

std::ostream& engine::operator<<(std::ostream& out, const Int3& at) {
  return out << at.x << ',' << at.y << ',' << at.z;
}

namespace import_test {

std::uint64_t Model::count() const {
  std::uint64_t solids = 0;
  cells.for_each_solid([&](Int3, const volume::Cell&) { ++solids; });
  return solids;
}

std::string Model::places() const {
  std::set<std::array<int, 3>> sorted;
  cells.for_each_solid([&](Int3 at, const volume::Cell&) { sorted.insert({at.x, at.y, at.z}); });
  std::string text;
  for (const auto& [x, y, z] : sorted)
    text += fmt::format("{}{},{},{}", text.empty() ? "" : " ", x, y, z);
  return text;
}

std::string Model::texels(Int3 at) const {
  const volume::Cell cell = cells.get(at);
  const engine::BlockTable types = job->legend.table();
  const engine::Design shape =
      types.design(types.shape_of({0, cell.custom.design, 0, cell.custom.block}));
  std::string text;
  for (int i = 0; i < 512; ++i) {
    const engine::Block block =
        cell.custom.present ? engine::turned_cell(shape, cell.custom.turn, i % 8, i / 64, i / 8 % 8)
                            : engine::Design::kInherit;
    text += block == engine::kAir ? '.' : block == engine::Design::kInherit ? '#' : 'o';
  }
  return text;
}

std::string Model::design(Int3 at) const {
  const volume::CustomCell custom = cells.get(at).custom;
  if (!custom.present) return "cube";
  return fmt::format("{} {}", engine::design_name(custom.design), int{custom.turn});
}

bool Model::warned(std::string_view part) const {
  return std::ranges::any_of(job->warnings, [&](const std::string& warning) {
    return warning.find(part) != std::string::npos;
  });
}

bool look_the_same(const Model& a, const Model& b) {
  bool same = a.count() == b.count();
  a.cells.for_each_solid([&](Int3 at, const volume::Cell&) {
    same = same && b.solid(at) && a.type(at) == b.type(at) && a.design(at) == b.design(at);
  });
  return same;
}

volume::Options Desk::options(const Strings& pairs) {
  volume::Options chosen;
  for (std::size_t i = 0; i < pairs.size(); i += 2) chosen.set(pairs[i], pairs[i + 1]);
  return chosen;
}

Model Desk::load(const std::string& path, const Strings& pairs) {
  auto job = std::make_unique<volume::Job>(options(pairs));
  volume::Volume cells = volume::load(*job, path);
  return {std::move(job), std::move(cells)};
}

std::string Desk::put(const std::string& name, const std::string& bytes) const {
  const std::filesystem::path path = folder_ / name;
  create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string Desk::convert(const std::string& input, const std::string& name,
                          const Strings& pairs) const {
  volume::Job job(options(pairs));
  volume::convert(job, input, folder_ / name);
  return folder_ / name;
}

}  // namespace import_test
