#include "sim/model/display/page_model.hpp"

#include <string_view>

namespace sim::display {
namespace {

// The character that is `position` places from the field's right end.
char spell(const pages::Field& field, std::uint32_t value, unsigned position) {
  if (field.format == pages::kName) {
    if (value >= field.name_count) return '?';
    return pages::kNames.at(field.names + (value << field.name_shift) + position);
  }
  if (field.format == pages::kText) {
    const char code = static_cast<char>(value >> 8 * (3 - position));
    return code >= ' ' && code <= '~' ? code : '.';
  }
  const bool hex = field.format == pages::kHex || field.format == pages::kHexOrBlank;
  const unsigned radix = hex ? 16 : field.format == pages::kBits ? 2 : 10;
  for (unsigned skipped = 0; skipped < position; ++skipped) value /= radix;
  if (field.format == pages::kDecimal && value == 0 && position != 0) return ' ';
  return std::string_view("0123456789abcdef")[value % radix];
}

}  // namespace

void PageModel::sample(const Links& links, Marking marking) {
  for (unsigned link = 0; link < links.size(); ++link) {
    const bool changed = links_[link] && links[link] != links_[link];
    marked_[link] = links[link] && marking != Marking::kNone &&
                    (changed || (marking == Marking::kMore && marked_[link]));
  }
  links_ = links;

  places_.clear();
  for (const pages::Field& field : pages::kFields) {
    const std::optional<std::uint32_t>& value = links[field.link];
    const char absent = field.format == pages::kHexOrBlank ? ' ' : '-';
    for (unsigned position = 0; position < field.width; ++position) {
      places_.push_back(
          {value ? spell(field, *value, position) : absent, marked_[field.link] && !field.quiet});
    }
  }
}

std::optional<Cell> PageModel::cell(unsigned page, unsigned column, unsigned row) const {
  column -= pages::kLeft;
  row -= pages::kTop;
  if (page >= pages::kPages || column >= pages::kColumns || row >= pages::kMapRows) {
    return std::nullopt;
  }
  const unsigned number = pages::kRowMap[page * pages::kMapRows + row];
  if (number == 0) return std::nullopt;
  const pages::Cell& cell = pages::kCells[(number - 1) * pages::kColumns + column];
  if (!cell.live) return Cell{cell.content, cell.foreground, pages::kPaper};
  const Place& place = places_.at(cell.content);
  return Cell{static_cast<unsigned char>(place.character), cell.foreground,
              place.marked ? pages::kMark : pages::kPaper};
}

}  // namespace sim::display
