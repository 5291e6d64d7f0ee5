"""Reads a page: framed text with fields that are live links to signals."""

import re
from dataclasses import dataclass
from pathlib import Path

from font import Font
from palette import Palette
from source import Line, SourceError, read_lines

SCREEN_COLUMNS = 100
SCREEN_ROWS = 60
MOST_LINKS = 64
SETTINGS = ("at", "frame", "paper", "values", "links")


@dataclass(frozen=True)
class Cell:
    foreground: int
    background: int
    character: int = 0
    live: bool = False  # shows one hex digit of a link instead of the character
    link: int = 0
    digit: int = 0  # 0 is the least significant


@dataclass(frozen=True)
class Page:
    left: int
    top: int
    links: int
    rows: list[list[Cell]]


def setting_value(line: Line) -> str:
    return line.text.partition(" ")[2].strip()


def read_links(line: Line) -> list[str]:
    """The names in the order of their link numbers. `x0-x3` stands for `x0 x1 x2 x3`."""
    names: list[str] = []
    for word in setting_value(line).split():
        if span := re.fullmatch(r"([a-z_]+)([0-9]{1,2})-\1([0-9]{1,2})", word):
            names += [f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1)]
        else:
            names.append(line.match(r"\w+", word, "a name, or a range such as x0-x31")[0])
    if not 1 <= len(names) <= MOST_LINKS or len(set(names)) != len(names):
        raise line.error(f"expected 1 to {MOST_LINKS} different names")
    return names


class Typesetter:
    """Turns lines into cells, in the colours and with the links that the settings give."""

    def __init__(self, settings: dict[str, Line], font: Font, palette: Palette) -> None:
        self.font = font
        self.colours = list(palette)
        self.links = read_links(settings["links"])
        self.frame, self.paper, self.values = (
            self.colour(settings[name], setting_value(settings[name]))
            for name in ("frame", "paper", "values")
        )

    def colour(self, line: Line, name: str) -> int:
        if name not in self.colours:
            raise line.error(f"the palette has no colour {name!r}")
        return self.colours.index(name)

    def field(self, line: Line, name: str, form: str) -> list[Cell]:
        if name not in self.links:
            raise line.error(f"{name!r} is not among the links")
        digits = int(line.match(r"0([1-8])x", form, "a format from 01x to 08x")[1])
        return [
            Cell(self.values, self.paper, live=True, link=self.links.index(name), digit=digit)
            for digit in reversed(range(digits))
        ]

    def text(self, line: Line) -> list[Cell]:
        cells: list[Cell] = []
        ink = self.values
        for piece in re.split(r"(\{[^{}]*\})", line.text[1:]):
            if braces := re.fullmatch(r"\{([^:]*)(?::(.*))?\}", piece):
                if braces[2] is None:
                    ink = self.colour(line, braces[1])
                else:
                    cells += self.field(line, braces[1], braces[2])
            else:
                line.match(r"[ -z|~]*", piece, "printable ASCII, with braces in pairs")
                cells += [Cell(ink, self.paper, ord(character)) for character in piece]
        return cells

    def border(self, glyph_name: str) -> Cell:
        for glyph in self.font.values():
            if glyph.name == glyph_name:
                return Cell(self.frame, self.paper, glyph.code)
        raise SourceError(f"the font has no glyph named {glyph_name!r} to frame a page with")

    def framed(self, body: list[list[Cell]]) -> list[list[Cell]]:
        space, rule, post = Cell(0, self.paper, ord(" ")), self.border("rule"), self.border("post")
        width = max(map(len, body), default=0) + 1

        def edged(first: Cell, cells: list[Cell], filler: Cell, last: Cell) -> list[Cell]:
            return [first, *cells, *[filler] * (width - len(cells)), last]

        return [
            edged(self.border("top_left"), [], rule, self.border("top_right")),
            *(edged(post, row, space, post) for row in body),
            edged(self.border("bottom_left"), [], rule, self.border("bottom_right")),
        ]


def read_page(path: Path, font: Font, palette: Palette) -> Page:
    settings: dict[str, Line] = {}
    body: list[Line] = []
    for line in read_lines(path):
        name = line.text.partition(" ")[0]
        if name.startswith("|"):
            body.append(line)
        elif name in SETTINGS and name not in settings:
            settings[name] = line
        else:
            raise line.error(f"expected | or, once each, {', '.join(SETTINGS)}; found {name!r}")
    for name in SETTINGS:
        if name not in settings:
            raise SourceError(f"{path}: there is no {name!r} line")

    setter = Typesetter(settings, font, palette)
    rows = setter.framed([setter.text(line) for line in body])
    at = settings["at"]
    place = at.match(r"(\d{1,3}) +(\d{1,3})", setting_value(at), "COLUMN ROW")
    left, top = int(place[1]), int(place[2])
    if left + len(rows[0]) > SCREEN_COLUMNS or top + len(rows) > SCREEN_ROWS:
        raise at.error(f"a page of {len(rows[0])}x{len(rows)} cells does not fit the screen here")
    return Page(left, top, len(setter.links), rows)
