"""Reads the text palette."""

from pathlib import Path

from source import SourceError, read_lines

COLOURS = 16

Palette = dict[str, int]  # 0xRRGGBB by name, in the order of the colours' numbers


def fits_rgb565(rgb: int) -> bool:
    """Whether the display widens some RGB565 pixel to this colour."""
    channels = zip(rgb.to_bytes(3, "big"), (5, 6, 5), strict=True)
    return all(value % (1 << 8 - bits) == value >> bits for value, bits in channels)


def read_palette(path: Path) -> Palette:
    palette: Palette = {}
    for line in read_lines(path):
        name, digits = line.match(r"([a-z]+) +([0-9a-f]{6})", line.text, "NAME RRGGBB").groups()
        rgb = int(digits, 16)
        if name in palette or rgb in palette.values():
            raise line.error(f"{name} repeats an earlier name or colour")
        if fits_rgb565(rgb):
            raise line.error(f"a picture can hold {digits}; change one channel by 4")
        palette[name] = rgb
    if len(palette) != COLOURS:
        raise SourceError(f"{path}: expected {COLOURS} colours, found {len(palette)}")
    return palette
