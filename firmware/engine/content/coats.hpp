// Paint and decorations. A world has one list of coats, which only grows, and each is a single
// change to an earlier one. So a number in a Custom stands for a whole painting, and is copied,
// saved and undone with its cell.
#pragma once

#include <cstdint>
#include <span>

#include "engine/content/content.hpp"

namespace engine {

// A coat is in its block's own frame, and so turns with it.
struct Coat {
  enum class Form : std::uint8_t {
    kPaint,       // texel `what` has the type `block`, or with air its own again
    kDecoration,  // design `what`, of `block`, in `turn`, replaces any other. With air there is
                  // none
    kMirror,      // what is under it is mirrored, and then given `turn`
  };

  std::uint16_t under = 0;  // the coat that it changes, or 0 for a bare block
  Form form = Form::kPaint;
  std::uint8_t turn = 0;
  std::uint16_t what = 0;
  Block block = kAir;

  friend bool operator==(const Coat&, const Coat&) = default;
  void fields(auto&& visit) { visit(under, form, turn, what, block); }
  void fields(auto&& visit) const { visit(under, form, turn, what, block); }
  bool can_be_number(unsigned number) const {
    const unsigned choices = form == Form::kPaint ? Design{}.cells.size() : kMostDesigns;
    return under < number && form <= Form::kMirror && turn < 4 && what < choices &&
           block < Design::kInherit;
  }
};

// The payload of a record of Kind::kCoats is so many, or in the last record fewer.
inline constexpr unsigned kCoatsPerRecord = 128;
inline constexpr unsigned kBytesPerCoat = 8;

class BlockTable;

// Puts a coat on a shape. One that the table lacks changes nothing.
void put_coat(Design& shape, unsigned coat, const BlockTable& types);
// The decoration that shows in a coat, if any, as it was put on.
const Coat* decoration_in(unsigned coat, const BlockTable& types);

}  // namespace engine
