"""Where a GW2A-18 has its logic, block RAMs and multipliers, in nextpnr's coordinates."""

from dataclasses import dataclass

from delays import BLOCK_RAMS

FIRST_COLUMN, LAST_COLUMN = 1, 54
LOGIC_ROWS = [y for y in range(1, 54) if y % 9 != 0]
RAM_ROWS = [y for y in LOGIC_ROWS if y % 9 in (4, 5)]


@dataclass(frozen=True)
class Site:
    x: int
    y: int
    name: str
    width: int = 1  # in tiles, from x

    @property
    def bel(self) -> str:
        return f"X{self.x}Y{self.y}/{self.name}"

    @staticmethod
    def of(bel: str) -> "Site":
        tile, name = bel.split("/")
        x, y = tile[1:].split("Y")
        return Site(int(x), int(y), name)


def _block_rams() -> list[Site]:
    outer, middle = range(4, 50, 3), [*range(1, 23, 3), *range(31, 47, 3)]
    rows = {9: outer, 27: middle, 45: outer}
    return [Site(x, y, "BSRAM", 3) for y, columns in rows.items() for x in columns]


# The widest multiplier takes a whole DSP block, so one block is set aside for it.
_WIDE = Site(10, 18, "MULT36X36", 9)
_BLOCKS = [(x, y) for y in (18, 36) for x in range(1, 47, 9) if (x, y) != (_WIDE.x, _WIDE.y)]

SITES = {
    BLOCK_RAMS: _block_rams(),
    ("MULT36X36",): [_WIDE],
    ("MULT18X18",): [
        Site(x, y, f"MULT18X18{index}", 9) for x, y in _BLOCKS for index in ("00", "01", "10", "11")
    ],
}
