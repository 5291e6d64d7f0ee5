"""Writes the palette, the font or a page as the body of a C++ namespace or an RTL package."""

from collections.abc import Iterator, Sequence

from font import CODES, SIZE, Font
from page import Cell, Page
from palette import Palette

PAGE_CELL_BITS = 18


def camel(name: str) -> str:
    return name.title().replace("_", "")


def cpp_array(kind: str, name: str, items: Sequence[str]) -> Iterator[str]:
    yield f"inline constexpr std::array<{kind}, {len(items)}> {name}{{{{"
    yield from (f"    {item}," for item in items)
    yield "}};"


def sv_vector(name: str, bits: int, items: Sequence[int]) -> Iterator[str]:
    """One packed vector with item 0 in its lowest bits, so that it can be a module's parameter."""
    yield f"  localparam logic [{len(items) * bits - 1}:0] {name} = {{"
    yield ",\n".join(f"    {bits}'h{item:x}" for item in reversed(items))
    yield "  };"


def palette_cpp(palette: Palette) -> Iterator[str]:
    yield "enum Colour : std::uint8_t {"
    yield from (f"  k{camel(name)}," for name in palette)
    yield "  kTransparent = 0,  // as a background"
    yield "};"
    yield from cpp_array("std::uint32_t", "kRgb", [f"0x{rgb:06x}" for rgb in palette.values()])


def palette_sv(palette: Palette) -> Iterator[str]:
    colours = ", ".join(f"24'h{rgb:06x}" for rgb in reversed(palette.values()))
    yield f"  localparam logic [{len(palette) - 1}:0][23:0] Rgb = {{{colours}}};"


def all_pixels(font: Font) -> list[int]:
    return [font[code].pixels if code in font else 0 for code in range(CODES)]


def font_cpp(font: Font) -> Iterator[str]:
    yield f"inline constexpr unsigned kSize = {SIZE};"
    for glyph in font.values():
        if glyph.name:
            yield f"inline constexpr char k{camel(glyph.name)} = '\\x{glyph.code:02x}';"
    yield "// Bit 8y + x is the pixel at (x, y) from the top left."
    yield from cpp_array("std::uint64_t", "kGlyphs", [f"0x{bits:x}" for bits in all_pixels(font)])
    yield "// What stands for each glyph in plain text."
    stand_ins = [font[code].ascii if code in font else " " for code in range(CODES)]
    yield from cpp_array("char", "kAscii", [str(ord(character)) for character in stand_ins])


def font_sv(font: Font) -> Iterator[str]:
    yield from sv_vector("Glyphs", SIZE * SIZE, all_pixels(font))


def page_sizes(page: Page) -> dict[str, int]:
    return {
        "Left": page.left,
        "Top": page.top,
        "Columns": len(page.rows[0]),
        "Rows": len(page.rows),
        "Links": page.links,
    }


def page_cpp(page: Page) -> Iterator[str]:
    for name, value in page_sizes(page).items():
        yield f"inline constexpr unsigned k{name} = {value};"
    yield "struct Cell {"
    yield "  std::uint8_t foreground, background, character;"
    yield "  bool live;  // shows hex digit number `digit` of `link` instead of the character"
    yield "  std::uint8_t link, digit;"
    yield "};"
    cells = [
        f"{{{c.foreground}, {c.background}, {c.character}, {c.live:d}, {c.link}, {c.digit}}}"
        for row in page.rows
        for c in row
    ]
    yield from cpp_array("Cell", "kCells", cells)


def packed(cell: Cell) -> int:
    """As text_pkg::page_cell_t."""
    content = cell.link << 3 | cell.digit if cell.live else cell.character
    return cell.live << 17 | cell.background << 13 | cell.foreground << 9 | content


def page_sv(page: Page) -> Iterator[str]:
    for name, value in page_sizes(page).items():
        yield f"  localparam int {name} = {value};"
    yield from sv_vector("Cells", PAGE_CELL_BITS, [packed(c) for row in page.rows for c in row])
