"""Writes the palette, the font or a page file as the body of a C++ namespace or an RTL package."""

from collections.abc import Iterator, Sequence

from fields import NAME_ALIGNMENT, Field, Format
from font import CODES, SIZE, Font
from page import Book
from palette import Palette

# As in text_pkg.
PAGE_CELL_BITS = 16
FIELD_BITS = 36
MAP_ROWS = 64
# What text_driver takes beyond a cycle for each link and the fields' own.
SAMPLE_OVERHEAD = 8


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


def row_map(book: Book) -> list[int]:
    """For each page, its rows' numbers from 1, then zeros."""
    return [
        page[row] + 1 if row < len(page) else 0 for page in book.pages for row in range(MAP_ROWS)
    ]


def book_cpp(book: Book) -> Iterator[str]:
    sizes = {"Left": book.left, "Top": book.top, "Columns": len(book.rows[0]), "MapRows": MAP_ROWS}
    sizes |= {"Pages": len(book.pages), "Links": book.links.count}
    sizes |= {"Paper": book.paper, "Mark": book.mark}
    sizes |= {f"Link{camel(name)}": n for name, n in book.links.constants().items()}
    for name, value in sizes.items():
        yield f"inline constexpr unsigned k{name} = {value};"
    yield "// As in text_pkg, except that widths and counts are whole and `names` is in bytes."
    yield "struct Cell { bool live; std::uint8_t foreground; std::uint16_t content; };"
    formats = ", ".join(f"k{camel(kind.name)}" for kind in Format)
    yield f"enum Format : std::uint8_t {{ {formats} }};"
    yield "struct Field {"
    yield "  unsigned link; Format format; bool quiet;"
    yield "  unsigned width, names, name_shift, name_count;"
    yield "};"
    cells = [f"{{{c.live:d}, {c.foreground}, {c.content}}}" for row in book.rows for c in row]
    fields = [
        f"{{{f.link}, k{camel(f.format.name)}, {f.quiet:d}, {f.width}, "
        f"{f.table.start}, {f.table.shift}, {f.table.size}}}"
        for f in book.fields
    ]
    yield from cpp_array("std::uint8_t", "kRowMap", [str(number) for number in row_map(book)])
    yield from cpp_array("Cell", "kCells", cells)
    yield from cpp_array("Field", "kFields", fields)
    yield from cpp_array("char", "kNames", [str(code) for code in book.names])


def packed(field: Field) -> int:
    """As text_pkg::field_t."""
    word = 0
    for bits, value in (
        (8, field.link),
        (3, field.format),
        (1, field.quiet),
        (6, field.width - 1),
        (8, field.table.start // NAME_ALIGNMENT),
        (3, field.table.shift),
        (7, field.table.size - 1),
    ):
        word = word << bits | value
    return word


def book_sv(book: Book) -> Iterator[str]:
    # A ROM needs two words to have an address. A spare field writes where no cell looks.
    fields = book.fields * 2 if len(book.fields) == 1 else book.fields
    names = book.names.ljust(2)
    layout = [book.left, book.top, len(book.rows[0]), len(book.pages), len(book.rows)]
    layout += [book.links.count, len(fields), len(names), book.paper, book.mark]
    cells = [c.live << 15 | c.foreground << 11 | c.content for row in book.rows for c in row]
    cycles = book.links.count + sum(field.cycles for field in fields) + SAMPLE_OVERHEAD

    yield "  /* verilator lint_off UNUSEDPARAM */  // for the designer to check"
    yield f"  localparam int SampleCycles = {cycles};"
    yield "  /* verilator lint_on UNUSEDPARAM */"
    for name, number in book.links.constants().items():
        yield f"  localparam logic [7:0] Link{camel(name)} = 8'd{number};"
    yield from sv_vector("Layout", 32, layout[::-1])
    yield from sv_vector("RowMap", 8, row_map(book))
    yield from sv_vector("Cells", PAGE_CELL_BITS, cells)
    yield from sv_vector("Fields", FIELD_BITS, [packed(field) for field in fields])
    yield from sv_vector("Names", 8, names)
