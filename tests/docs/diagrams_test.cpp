// The manual's timing diagrams, held against the RTL's waves while it runs examples/ray.
#include <algorithm>
#include <regex>
#include <span>

#include "tests/docs/page.hpp"
#include "tests/docs/wave_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Values = std::vector<std::string>;

struct Cell {
  std::size_t cycle;
  const Values* signal;
  std::string drawn;
};

// A capital letter is any value, but the same wherever that letter stands.
bool fits_at(const std::vector<Cell>& cells, std::size_t start) {
  std::map<std::string, std::string> letters;
  return std::ranges::all_of(cells, [&](const Cell& cell) {
    if (start + cell.cycle >= cell.signal->size()) return false;
    const std::string& value = (*cell.signal)[start + cell.cycle];
    const bool is_letter = cell.drawn.size() == 1 && std::isupper(cell.drawn[0]) != 0;
    return value == (is_letter ? letters.emplace(cell.drawn, value).first->second : cell.drawn);
  });
}

// What a row has under a cycle's number: a level, a word, or "" for no claim.
std::string drawn_at(const std::string& row, std::size_t column) {
  if (column >= row.size() || row[column] == '.') return "";
  if (row[column] == '_') return "0";
  if (row[column] == '^') return "1";
  return row.substr(column, row.find(' ', column) - column);
}

// The first line numbers the cycles, and each other begins with a signal's name.
bool occurs(const docs::Block& diagram, const docs::WaveFile& waves) {
  const std::string scope = "TOP.soc_harness." + diagram.marks.at("waves") + '.';
  const std::vector<std::string> rows =
      docs::lines_of(std::regex_replace(diagram.text, std::regex("‾"), "^"));
  const std::regex number("[0-9]+");
  std::map<std::string, Values> signals;
  std::vector<Cell> cells;
  for (const std::string& row : std::span(rows).subspan(1)) {
    const std::string name = row.substr(0, row.find(' '));
    signals[name] = waves.sample(scope + name, "TOP." + diagram.marks.at("clock") + "_i");
    for (std::sregex_iterator cycle(rows[0].begin(), rows[0].end(), number), end; cycle != end;
         ++cycle) {
      const std::string drawn = drawn_at(row, cycle->position());
      if (!drawn.empty()) cells.push_back({std::stoul(cycle->str()), &signals[name], drawn});
    }
  }
  REQUIRE(!cells.empty());
  for (std::size_t start = 0; start < cells.front().signal->size(); ++start) {
    if (fits_at(cells, start)) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("each timing diagram occurs in the RTL's waves") {
  const support::ScratchDirectory folder;
  const auto outcome = support::run_command(
      "build/bin/voxbeam exec build/ray/ray.elf --from pc:main --for 2000 --max-cycles 10000 "
      "--waves " +
      folder / "ray.fst");
  INFO(outcome.errors);
  REQUIRE(outcome.status == 124);
  const docs::WaveFile waves(folder / "ray.fst");
  for (const docs::Page& page : docs::pages_in("docs")) {
    for (const docs::Block& block : page.blocks) {
      INFO(block.place);
      if (block.has("waves")) CHECK(occurs(block, waves));
    }
  }
}
