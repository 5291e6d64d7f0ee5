"""Compiles the text layer's palette, font or a page file into a C++ header or an RTL package."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import emit
from font import read_font
from page import read_book
from palette import read_palette
from source import SourceError


def body(
    source: Path, more: Path | None, font_file: Path, palette_file: Path, cpp: bool
) -> Iterator[str]:
    font, palette = read_font(font_file), read_palette(palette_file)
    if source == font_file:
        return emit.font_cpp(font) if cpp else emit.font_sv(font)
    if source == palette_file:
        return emit.palette_cpp(palette) if cpp else emit.palette_sv(palette)
    book = read_book(source, more, font, palette)
    return emit.book_cpp(book) if cpp else emit.book_sv(book)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, required=True)
    parser.add_argument("--palette", type=Path, required=True)
    parser.add_argument("--more", type=Path, help="lines of text for the end of the last page")
    parser.add_argument("source", type=Path, help="the font, the palette, or else a page file")
    parser.add_argument("output", type=Path, help="NAME.hpp or NAME_pkg.sv")
    options = parser.parse_args()

    name, cpp = options.output.stem, options.output.suffix == ".hpp"
    notice = f"// Generated from {options.source}. Edit that file, not this one."
    if cpp:
        opening = f"#pragma once\n\n#include <array>\n#include <cstdint>\n\nnamespace {name} {{"
        closing = f"}}  // namespace {name}"
    else:
        opening, closing = f"package {name};", "endpackage"
    try:
        lines = body(options.source, options.more, options.font, options.palette, cpp)
        options.output.write_text("\n".join([notice, opening, *lines, closing, ""]))
    except (SourceError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
