"""Packs a linked program for the flash or for the boot ROM.

Usage: pack.py MEMORY_MAP PROGRAM.elf PROGRAM.bin OUTPUT. The output's suffix chooses the form:
.img is the flash image of image.hpp; .sv holds the boot ROM's words, a power of two of them.
"""

import struct
import sys
import tomllib
import zlib
from pathlib import Path

IMAGE_MAGIC = b"VXBF"
IMAGE_VERSION = 1
ELF_ENTRY_OFFSET = 24
NOTICE = "// Generated from firmware/boot. Edit the program there, not this file."


def image(program: bytes, entry: int, limit: int) -> bytes:
    fields = struct.pack("<4sIII", IMAGE_MAGIC, IMAGE_VERSION, len(program), entry)
    packed = fields + struct.pack("<I", zlib.crc32(fields + program)) + program
    if len(packed) > limit:
        raise ValueError(f"its image takes {len(packed)} bytes, and the flash has {limit} for it")
    return packed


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
    memory_map, elf, binary, output = map(Path, sys.argv[1:])
    program = binary.read_bytes()
    program += bytes(-len(program) % 4)
    if output.suffix == ".sv":
        output.write_text(rom_package(program))
        return
    limit = tomllib.loads(memory_map.read_text())["constants"]["flash_firmware_bytes"]
    (entry,) = struct.unpack_from("<I", elf.read_bytes(), ELF_ENTRY_OFFSET)
    try:
        output.write_bytes(image(program, entry, limit))
    except ValueError as error:
        sys.exit(f"{elf}: {error}")


if __name__ == "__main__":
    main()
