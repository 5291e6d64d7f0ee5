// The pages of text_driver: links become characters, and those and the compiled text become cells.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "gen/debugger_pages.hpp"

namespace sim::display {

namespace pages = debugger_pages;

// By link number. One with no value shows as dashes.
using Links = std::array<std::optional<std::uint32_t>, pages::kLinks>;

// Which values a sample highlights, as text_pkg::marking_e.
enum class Marking : std::uint8_t { kNone, kChanged, kMore };

struct Cell {
  std::uint32_t character;
  std::uint32_t foreground;
  std::uint32_t background;
};

class PageModel {
 public:
  void sample(const Links& links, Marking marking);

  // The cell at this place on the screen, if the page covers it. Needs an earlier sample().
  std::optional<Cell> cell(unsigned page, unsigned column, unsigned row) const;

 private:
  struct Place {
    char character;
    bool marked;
  };

  Links links_;
  std::array<bool, pages::kLinks> marked_{};
  std::vector<Place> places_;
};

}  // namespace sim::display
