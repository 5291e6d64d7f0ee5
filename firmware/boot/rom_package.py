"""Writes the boot ROM's words, a power of two of them, as a SystemVerilog package.

Usage: rom_package.py PROGRAM.bin PACKAGE.sv
"""

import struct
import sys
from pathlib import Path

NOTICE = "// Generated from firmware/boot. Edit the program there, not this file."


def rom_package(program: bytes) -> str:
    padded = program.ljust(1 << (len(program) - 1).bit_length(), b"\0")
    words = [f"32'h{word:08x}" for (word,) in struct.iter_unpack("<I", padded)]
    rows = (", ".join(words[start : start + 6]) for start in range(0, len(words), 6))
    body = ",\n".join(f"    {row}" for row in rows)
    return (
        f"{NOTICE}\npackage boot_rom_pkg;\n  localparam int WordCount = {len(words)};\n"
        f"  localparam logic [31:0] Words[WordCount] = '{{\n{body}\n  }};\nendpackage\n"
    )


def main() -> None:
    binary, package = map(Path, sys.argv[1:])
    package.write_text(rom_package(binary.read_bytes()))


if __name__ == "__main__":
    main()
