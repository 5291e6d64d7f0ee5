"""Reads a page file: pages of framed text, with fields that are live links to signals."""

import re
from dataclasses import dataclass
from pathlib import Path

from fields import Field, Fields, Links, read_tables, words_of
from font import Font
from palette import Palette
from source import Line, SourceError, read_lines

SCREEN_COLUMNS = 100
SCREEN_ROWS = 60
MOST_PAGES = 8
MOST_ROWS = 127
MOST_CELLS = 8192
REQUIRED = ("at", "frame", "paper", "values")
OPTIONAL = ("changed",)
LISTS = ("links", "names", "quiet", "ink")
SECTIONS = ("head", "page", "foot")
RULE = "-"


@dataclass(frozen=True)
class Cell:
    foreground: int
    content: int  # a character, or if `live` the place of one among those of all fields
    live: bool = False


Row = tuple[Cell, ...]


@dataclass(frozen=True)
class Book:
    left: int
    top: int
    paper: int
    mark: int
    rows: list[Row]  # each different one, once
    pages: list[list[int]]  # indices into `rows`
    links: Links
    fields: list[Field]
    names: bytes


def setting_value(line: Line) -> str:
    return line.text.partition(" ")[2].strip()


class Outline:
    """A page file's lines, sorted by what they are."""

    def __init__(self, path: Path, more: Path | None) -> None:
        self.settings: dict[str, Line] = {}
        self.lists: dict[str, list[Line]] = {name: [] for name in LISTS}
        head: list[Line] = []
        foot: list[Line] = []
        bodies: list[list[Line]] = []
        section: list[Line] | None = None
        for line in read_lines(path):
            name = line.text.partition(" ")[0]
            is_text = name.startswith("|") or line.text == RULE
            if line.text == "page" or (is_text and section is None):
                bodies.append(section := [])
                if len(bodies) > MOST_PAGES:
                    raise line.error(f"there are more than {MOST_PAGES} pages")
            if is_text and section is not None:
                section.append(line)
            elif line.text in SECTIONS:
                section = {"head": head, "foot": foot}.get(line.text, section)
            elif name in LISTS:
                self.lists[name].append(line)
            elif name in self.settings:
                raise line.error(f"there is already a {name!r} line")
            elif name in REQUIRED + OPTIONAL:
                self.settings[name] = line
            else:
                known = ", ".join(REQUIRED + OPTIONAL + LISTS + SECTIONS)
                raise line.error(f"expected |, {RULE} or one of {known}; found {name!r}")
        for name in REQUIRED:
            if name not in self.settings:
                raise SourceError(f"{path}: there is no {name!r} line")
        bodies = bodies or [[]]
        if more:
            bodies[-1] += read_lines(more)
        self.pages = [head + body + foot for body in bodies]


class Typesetter:
    """Turns lines into cells, in the colours that the settings give."""

    def __init__(self, outline: Outline, fields: Fields, font: Font, palette: Palette) -> None:
        self.font = font
        self.fields = fields
        self.colours = list(palette)
        chosen = {
            name: self.colour(line, setting_value(line))
            for name, line in outline.settings.items()
            if name != "at"
        }
        self.frame, self.paper, self.values = chosen["frame"], chosen["paper"], chosen["values"]
        self.mark = chosen.get("changed", self.paper)
        self.inks: dict[str, int] = {}
        for line in outline.lists["ink"]:
            name, *links = words_of(line) or [""]
            self.inks |= dict.fromkeys(links, self.colour(line, name))

    def colour(self, line: Line, name: str) -> int:
        if name not in self.colours:
            raise line.error(f"the palette has no colour {name!r}")
        return self.colours.index(name)

    def text(self, line: Line) -> list[Cell]:
        cells: list[Cell] = []
        ink = self.values
        for piece in re.split(r"(\{[^{}]*\})", line.text[1:]):
            if braces := re.fullmatch(r"\{([^:]*)(?::(.*))?\}", piece):
                if braces[2] is None:
                    ink = self.colour(line, braces[1])
                else:
                    places = self.fields.places(line, braces[1], braces[2])
                    colour = self.inks.get(braces[1], self.values)
                    cells += [Cell(colour, place, live=True) for place in places]
            else:
                line.match(r"[ -z|~]*", piece, "printable ASCII, with braces in pairs")
                cells += [Cell(ink, ord(character)) for character in piece]
        return cells

    def border(self, glyph_name: str) -> Cell:
        for glyph in self.font.values():
            if glyph.name == glyph_name:
                return Cell(self.frame, glyph.code)
        raise SourceError(f"the font has no glyph named {glyph_name!r} to frame a page with")

    def framed(self, lines: list[Line], width: int) -> list[Row]:
        def rule(first: str, last: str) -> Row:
            return (self.border(first), *[self.border("rule")] * width, self.border(last))

        def row(line: Line) -> Row:
            if line.text == RULE:
                return rule("tee_left", "tee_right")
            cells, post = self.text(line), self.border("post")
            return (post, *cells, *[Cell(0, ord(" "))] * (width - len(cells)), post)

        return [
            rule("top_left", "top_right"),
            *map(row, lines),
            rule("bottom_left", "bottom_right"),
        ]


def read_book(path: Path, more: Path | None, font: Font, palette: Palette) -> Book:
    outline = Outline(path, more)
    links = Links(outline.lists["links"])
    tables, names = read_tables(outline.lists["names"])
    quiet = {word: line for line in outline.lists["quiet"] for word in words_of(line)}
    fields = Fields(links, tables, set(quiet))
    setter = Typesetter(outline, fields, font, palette)

    at = outline.settings["at"]
    place = at.match(r"(\d{1,2}) +(\d{1,2})", setting_value(at), "COLUMN ROW, each below 100")
    left, top = int(place[1]), int(place[2])
    width = 1
    for lines in outline.pages:
        for index, line in enumerate(lines):
            width = max(width, len(setter.text(line)) + 1)
            if left + width + 2 > SCREEN_COLUMNS:
                raise line.error(f"from column {left}, this line does not fit the screen")
            if top + index + 3 > SCREEN_ROWS:
                raise line.error(f"from row {top}, this line is below the screen")
    inked = {word: line for line in outline.lists["ink"] for word in words_of(line)[1:]}
    for word, line in (quiet | inked).items():
        if word not in links.numbers:
            raise line.error(f"no field shows {word!r}")
    if not fields.starts:
        raise SourceError(f"{path}: there is no field")

    pages = [setter.framed(lines, width) for lines in outline.pages]
    rows = list(dict.fromkeys(row for page in pages for row in page))
    if len(rows) > MOST_ROWS or len(rows) * len(rows[0]) > MOST_CELLS:
        raise SourceError(
            f"{path}: there are over {MOST_ROWS} different rows or {MOST_CELLS} cells"
        )
    indices = [[rows.index(row) for row in page] for page in pages]
    return Book(
        left, top, setter.paper, setter.mark, rows, indices, links, list(fields.starts), names
    )
