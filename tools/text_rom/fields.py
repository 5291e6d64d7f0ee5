"""The live part of a page file: its links, its tables of names, and the fields that show them."""

import re
import shlex
from dataclasses import dataclass, field
from enum import IntEnum

from source import Line

MOST_LINKS = 256
MOST_PLACES = 2048
MOST_NAMES = 128
LONGEST_NAME = 64
MOST_NAME_BYTES = 2048
NAME_ALIGNMENT = 8
IDENTIFIER = r"[a-z][a-z0-9]*(?:_[a-z][a-z0-9]*)*"


class Format(IntEnum):
    """As text_pkg::format_e."""

    HEX = 0
    BITS = 1
    DECIMAL = 2
    ZEROS = 3  # decimal, with leading zeros
    NAME = 4
    HEX_OR_BLANK = 5  # with no dashes when it is absent
    TEXT = 6


@dataclass(frozen=True)
class Table:
    """Where the names of a link's values are. Each is stored backwards, in 2**shift bytes."""

    start: int = 0
    shift: int = 0
    size: int = 1
    width: int = 0


@dataclass(frozen=True)
class Field:
    link: int
    format: Format
    width: int
    quiet: bool
    table: Table = field(default_factory=Table)

    @property
    def cycles(self) -> int:
        """How long field_writer takes over it."""
        return 3 + self.width + (32 if self.format in (Format.DECIMAL, Format.ZEROS) else 0)


def words_of(line: Line) -> list[str]:
    """What follows a setting's name. Quotes keep words together."""
    try:
        return shlex.split(line.text)[1:]
    except ValueError as error:
        raise line.error("expected quotes in pairs") from error


class Links:
    """Numbers the links: first the ranges, each aligned, then single ones as they are met."""

    def __init__(self, declarations: list[Line]) -> None:
        self.numbers: dict[str, int] = {}
        self.ranges: dict[str, int] = {}  # the first number of each, by its stem
        self.count = 0
        for line in declarations:
            for word in words_of(line):
                span = line.match(r"([a-z_]*[a-z])0-\1([0-9]{1,3})", word, "a range such as x0-x31")
                stem, last = span[1], int(span[2])
                if stem in self.ranges:
                    raise line.error(f"there is already a range of {stem!r}")
                self.count += -self.count % (1 << last.bit_length())
                self.ranges[stem] = self.count
                for index in range(last + 1):
                    self.add(line, f"{stem}{index}")

    def add(self, line: Line, name: str) -> None:
        if self.count >= MOST_LINKS:
            raise line.error(f"there are more than {MOST_LINKS} links")
        self.numbers[name] = self.count
        self.count += 1

    def in_range(self, name: str) -> bool:
        return name.rstrip("0123456789") in self.ranges

    def number(self, line: Line, name: str) -> int:
        if name not in self.numbers:
            line.match(IDENTIFIER, name, "a link's name in lower case")
            if self.in_range(name):
                raise line.error(f"{name!r} is not among the links of its range")
            self.add(line, name)
        return self.numbers[name]

    def constants(self) -> dict[str, int]:
        """Every single link, and the first of each range."""
        singles = {name: n for name, n in self.numbers.items() if not self.in_range(name)}
        return {f"{stem}0": n for stem, n in self.ranges.items()} | singles


def read_tables(lines: list[Line]) -> tuple[dict[str, Table], bytes]:
    """Lines that name the same table add to it."""
    entries: dict[str, list[str]] = {}
    last_lines: dict[str, Line] = {}
    for line in lines:
        title, *names = words_of(line) or [""]
        line.match(IDENTIFIER, title, "a table's name in lower case")
        for name in names:
            line.match(
                rf"[ -~]{{0,{LONGEST_NAME}}}", name, f"up to {LONGEST_NAME} ASCII characters"
            )
        entries.setdefault(title, []).extend(names)
        last_lines[title] = line

    tables: dict[str, Table] = {}
    rom = b""
    for title, names in entries.items():
        width = max(map(len, names), default=0)
        if width == 0 or len(names) > MOST_NAMES:
            raise last_lines[title].error(f"expected 1 to {MOST_NAMES} names, not all empty")
        table = tables[title] = Table(len(rom), (width - 1).bit_length(), len(names), width)
        rom += "".join(name.ljust(width)[::-1].ljust(1 << table.shift) for name in names).encode()
        rom += b" " * (-len(rom) % NAME_ALIGNMENT)
        if len(rom) > MOST_NAME_BYTES:
            raise last_lines[title].error(f"the names take more than {MOST_NAME_BYTES} bytes")
    return tables, rom


class Fields:
    """Gives each different field its places in the RAM of characters."""

    def __init__(self, links: Links, tables: dict[str, Table], quiet: set[str]) -> None:
        self.links = links
        self.tables = tables
        self.quiet = quiet
        self.starts: dict[Field, int] = {}
        self.used = 0

    def parse(self, line: Line, name: str, form: str) -> Field:
        link, quiet = self.links.number(line, name), name in self.quiet
        if table := self.tables.get(form):
            return Field(link, Format.NAME, table.width, quiet, table)
        for pattern, kind, widest in (
            (r"0(\d)x", Format.HEX, 8),
            (r"0(\d)x\?", Format.HEX_OR_BLANK, 8),
            (r"(4)s", Format.TEXT, 4),
            (r"0(\d\d?)b", Format.BITS, 32),
            (r"0(\d\d?)d", Format.ZEROS, 10),
            (r"(\d\d?)d", Format.DECIMAL, 10),
        ):
            if (found := re.fullmatch(pattern, form, re.ASCII)) and 1 <= int(found[1]) <= widest:
                return Field(link, kind, int(found[1]), quiet)
        raise line.error(
            f"expected a format up to 08x, 032b, 10d or 010d, 4s, or names; found {form!r}"
        )

    def places(self, line: Line, name: str, form: str) -> list[int]:
        """Those of the field's characters, from left to right."""
        wanted = self.parse(line, name, form)
        if wanted not in self.starts:
            self.starts[wanted] = self.used
            self.used += wanted.width
            if self.used > MOST_PLACES:
                raise line.error(f"the fields have more than {MOST_PLACES} characters")
        return [self.starts[wanted] + index for index in reversed(range(wanted.width))]
