"""Stands in for openFPGALoader, with a file as the flash chip, and has its habits.

Usage: fake_programmer.py CHIP OPTION... With no such file, no board is attached. CHIP.read gets a
line with the length of each dump.
"""

import argparse
import sys
from pathlib import Path

BLOCK = 64 << 10
BOOTLOADER_END = 2 << 20
IDCODES = {"ulx3s": 0x41113043, "tangnano20k": 0x81B}
TROUBLES = ("empty-chain", "refused-bitstream", "silent-flash", "dfu-bootloader")
PROTECTED = "Error: block protection is set\n       can't unlock without --unprotect-flash"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("chip", type=Path)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("-b", choices=IDCODES, required=True)
    parser.add_argument("-o", type=lambda text: int(text, 0), default=0)
    parser.add_argument("--file-size", type=int)
    for flag in ("-f", "--verify", "--detect", "--dump-flash", "--external-flash"):
        parser.add_argument(flag, action="store_true")
    # These two are the test's own.
    parser.add_argument("--release", type=int, default=13, help="the N of version 0.N")
    parser.add_argument("--trouble", choices=TROUBLES)
    options = parser.parse_intermixed_args()
    options.gowin = options.b == "tangnano20k"
    return options


def detect(options: argparse.Namespace) -> None:
    if options.trouble != "empty-chain":
        idcode = IDCODES[options.b] & (0xFFFFFFF if options.release < 11 else 0xFFFFFFFF)
        print(f"index 0:\n\tidcode {idcode:#x}\n\tirlength 8")


def load(options: argparse.Namespace) -> None:
    """A Gowin chip's refusal does not change the exit status."""
    refused = options.trouble == "refused-bitstream"
    if options.release < 12:
        print("Flash SRAM: [====] 100.00%", "Fail" if refused else "Done", sep="\n")
    else:
        print("Load SRAM: [====] 100.00%", "Done", "FAIL" if refused else "DONE", sep="\n")
    sys.exit(refused and not options.gowin)


def identify_flash(options: argparse.Namespace) -> None:
    size = options.chip.stat().st_size
    if options.trouble == "silent-flash":
        print("Jedec ID          : ff\nmemory type       : ff\nmemory capacity   : ff")
    else:
        print(f"Detected: ISSI IS25LP {size // BLOCK} sectors size: {size >> 17}Mb")


def dump(options: argparse.Namespace) -> None:
    """Nor does a dump that fails."""
    if options.gowin and options.release < 12:
        print("dump flash not supported")
        return
    identify_flash(options)
    data = options.chip.read_bytes()[options.o : options.o + options.file_size]
    options.file.write_bytes(b"\xff" * len(data) if options.trouble == "silent-flash" else data)
    with options.chip.with_suffix(".read").open("a") as record:
        print(len(data), file=record)


def write(options: argparse.Namespace) -> None:
    data = options.file.read_bytes()
    if options.file.suffix == ".fs":
        bits = "".join(data.decode().split())
        data = int(bits, 2).to_bytes(len(bits) // 8)
    elif options.gowin and options.release < 12 and not options.external_flash:
        sys.exit("Error: Failed to claim FPGA device: incompatible file format")
    identify_flash(options)
    # A chip that does not answer seems to have every protection bit set.
    if options.trouble == "silent-flash":
        sys.exit(PROTECTED)
    if options.trouble == "dfu-bootloader" and options.o < BOOTLOADER_END:
        sys.exit(PROTECTED)
    size = options.chip.stat().st_size
    if not options.verify or options.o % BLOCK != 0 or options.o + len(data) > size:
        sys.exit("this write is unverified, or would erase what lies beside it")
    with options.chip.open("r+b") as chip:
        chip.seek(options.o)
        chip.write(data + b"\xff" * (-len(data) % BLOCK))


def main() -> None:
    options = parse()
    if options.gowin and options.release < 11:
        sys.exit(f"Error: cannot find board '{options.b}'")
    if not options.chip.exists():
        sys.exit("unable to open ftdi device: -3 (device not found)")
    if options.detect:
        detect(options)
    elif options.trouble == "empty-chain":
        sys.exit("Error: no device found")
    elif ".svf" in str(options.file):
        sys.exit("the file is taken for an SVF script")
    elif options.dump_flash:
        dump(options)
    else:
        print(f"Parse {options.file}: \nDone")
        (write if options.f or options.external_flash else load)(options)


if __name__ == "__main__":
    main()
