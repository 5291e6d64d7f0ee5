"""Stands in for openFPGALoader, with a file as the flash chip.

Usage: fake_programmer.py CHIP OPTION... With no such file, no board is attached.
"""

import argparse
import sys
from pathlib import Path

BLOCK = 64 << 10


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("chip", type=Path)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("-b", choices=["ulx3s", "tangnano20k"], required=True)
    parser.add_argument("-o", type=lambda text: int(text, 0), default=0)
    parser.add_argument("--file-size")
    for flag in ("-f", "--verify", "--detect", "--dump-flash"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_intermixed_args()

    if not options.chip.exists():
        sys.exit("unable to open ftdi device: -3 (device not found)")
    size = options.chip.stat().st_size
    if options.dump_flash:
        print(f"Detected: ISSI IS25LP {size // BLOCK} sectors size: {size >> 17}Mb")
    if not options.f:
        return
    data = options.file.read_bytes()
    if options.file.suffix == ".fs":
        bits = "".join(data.decode().split())
        data = int(bits, 2).to_bytes(len(bits) // 8)
    if not options.verify or options.o % BLOCK != 0 or options.o + len(data) > size:
        sys.exit("this write is unverified, or would erase what lies beside it")
    with options.chip.open("r+b") as chip:
        chip.seek(options.o)
        chip.write(data + b"\xff" * (-len(data) % BLOCK))


if __name__ == "__main__":
    main()
