#include "drivers/text.hpp"

#include <cstdarg>
#include <cstdio>

#include "drivers/mmio.hpp"
#include "runtime/stream.hpp"
#include "voxel/voxel.hpp"

namespace voxel {
namespace {

constinit text::Colours text_colours{palette::kWhite, palette::kTransparent};
constinit bool text_is_shown = false;

// A stream that writes on the screen. A negative place is a huge one, and so is clipped.
struct Pen {
  static int put(char character, FILE* stream) {
    Pen& pen = *reinterpret_cast<Pen*>(stream);
    if (character == '\n') {
      pen.at = {pen.margin, pen.at.row + 1};
    } else {
      text::print(pen.at, {&character, 1}, text_colours);
      ++pen.at.column;
    }
    return static_cast<unsigned char>(character);
  }

  FILE stream;
  text::Cell at;
  unsigned margin;
};

}  // namespace

void print(int column, int row, const char* format, ...) {
  if (!text_is_shown) clear_text();
  const auto margin = static_cast<unsigned>(column);
  Pen pen{runtime::make_stream(Pen::put, nullptr), {margin, static_cast<unsigned>(row)}, margin};
  std::va_list values;
  va_start(values, format);
  std::vfprintf(&pen.stream, format, values);
  va_end(values);
}

void set_text_colours(palette::Colour ink, palette::Colour paper) { text_colours = {ink, paper}; }

void clear_text() {
  text::clear();
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);
  text_is_shown = true;
}

}  // namespace voxel
