"""Reads the font."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from source import Line, SourceError, read_lines

SIZE = 8
CODES = 256
PRINTABLE = range(0x20, 0x7F)
ALL_PIXELS = (1 << SIZE * SIZE) - 1


@dataclass(frozen=True)
class Glyph:
    code: int
    ascii: str
    name: str | None
    pixels: int  # bit 8y + x, from the top left


Font = dict[int, Glyph]  # by code


def read_band(headings: Line, rows: list[Line]) -> Iterator[Glyph]:
    titles = re.split(r" {2,}", headings.text)
    if len(rows) != SIZE:
        raise headings.error(f"expected {SIZE} rows under these headings")
    for row in rows:
        drawing = rf"[.#]{{{SIZE}}}"
        expected = f"{len(titles)} groups of {SIZE} dots and hashes"
        row.match(rf"{drawing}( +{drawing}){{{len(titles) - 1}}}", row.text, expected)
    for index, title in enumerate(titles):
        pattern = r"([0-9a-f]{2})(?: ([!-~]))?(?: ([a-z_]+))?"
        digits, character, name = headings.match(pattern, title, "CODE CHARACTER [NAME]").groups()
        dots = "".join(row.text.split()[index] for row in rows)
        pixels = sum(1 << bit for bit, dot in enumerate(dots) if dot == "#")
        yield Glyph(int(digits, 16), character or " ", name, pixels)


def read_font(path: Path) -> Font:
    font: Font = {}
    lines = read_lines(path)
    for start in range(0, len(lines), SIZE + 1):
        headings, *rows = lines[start : start + SIZE + 1]
        for glyph in read_band(headings, rows):
            if glyph.code in font:
                raise headings.error(f"{glyph.code:02x} is drawn twice")
            if glyph.code in PRINTABLE and glyph.ascii != chr(glyph.code):
                raise headings.error(f"{glyph.code:02x} is not the code of {glyph.ascii!r}")
            for other in font.values():
                if other.pixels in (glyph.pixels, glyph.pixels ^ ALL_PIXELS):
                    raise headings.error(f"{glyph.code:02x} looks like {other.code:02x}")
            font[glyph.code] = glyph
    for code in PRINTABLE:
        if code not in font:
            raise SourceError(f"{path}: {chr(code)!r} is not drawn")
    return font
