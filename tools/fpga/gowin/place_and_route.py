"""From FOLDER's netlist.json, clocks.sdc and chipdb.bin to its routed.json and report.json.

nextpnr packs the netlist, ../placer places it, nextpnr routes it, and audit.py checks the times.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

from audit import audit
from clocks import read_periods_ns
from delays import BLOCK_RAMS
from design import Cell, Design
from gw2a18 import Site
from luts import widen_luts
from problem import Problem

# Types of cell that nextpnr makes only to guide its own placer.
PLACEHOLDERS = ("BLOCKER_LUT", "BLOCKER_FF", "DUMMY_CELL")
PADS = ("IBUF", "OBUF", "IOBUF")
MOVES_PER_CELL = 2000


def is_logic(cell: Cell) -> bool:
    return cell.is_lut or cell.is_flip_flop or cell.type.startswith(("ALU", "RAM16", "MULT", "MUX"))


def fixed_sites(folder: Path, nextpnr: list[str]) -> dict[str, Site]:
    """Where nextpnr puts the pads and clocks, which it tells only once it has placed a design.

    So it is given one with no logic, but for the flip-flops that it may move into the pads.
    """
    design = Design(folder / "netlist.json")
    at_pads = {net for pad in design.of_type(*PADS) for net in (pad.inputs | pad.outputs).values()}
    kept = [
        cell
        for cell in design.cells.values()
        if not is_logic(cell)
        or (cell.is_flip_flop and at_pads & {cell.inputs.get("D"), cell.outputs.get("Q")})
    ]
    shell = folder / "shell.json"
    design.write(shell, kept)
    subprocess.run([*nextpnr, "--json", shell, "--no-route", "--write", shell], check=True)
    return {
        cell.name: Site.of(cell.entry["attributes"]["NEXTPNR_BEL"])
        for cell in Design(shell).cells.values()
        if not is_logic(cell) and cell.type not in (*PLACEHOLDERS, *BLOCK_RAMS)
    }


def assign(cell: Cell, bel: str, *, is_fixed: bool) -> None:
    if cell.type != "CLKDIV":  # nextpnr has a placer of its own for that
        cell.entry["attributes"]["NEXTPNR_BEL" if is_fixed else "BEL"] = bel
    # It checks each slice as it fills it, from the last name to the first. A flip-flop beside an
    # adder bit is legal only once its own adder bit is there.
    if cell.type == "ALU":
        cell.name = f"~{cell.name}"


def spell_out_pins(multiplier: Cell) -> None:
    """Each input of the widest multiplier goes to several pins, which JSON does not record."""
    connections, directions = multiplier.entry["connections"], multiplier.entry["port_directions"]
    pins = {"ZERO_ASIGN": connections["ZERO_SIGN"], "ZERO_BSIGN": connections.pop("ZERO_SIGN")}
    for port in ("A", "B"):
        pins |= {f"{port}{index}": [bit] for index, bit in enumerate(connections.pop(port))}
        pins[f"{port}SIGN"] = connections.pop(f"{port}SIGN")
    connections |= {f"{pin}{half}": bits for pin, bits in pins.items() for half in (0, 1)}
    multiplier.entry["port_directions"] = {pin: directions.get(pin, "input") for pin in connections}


def place(folder: Path, nextpnr: list[str], placer: list[str]) -> None:
    packed = folder / "packed.json"
    pack: list[str | Path] = ["--json", folder / "netlist.json", "--pack-only", "--write", packed]
    subprocess.run([*nextpnr, *pack], check=True)
    design = Design(packed)
    widen_luts(design)
    fixed = {name: at for name, at in fixed_sites(folder, nextpnr).items() if name in design.cells}
    problem = Problem(design, fixed, read_periods_ns(folder / "clocks.sdc", design))

    with (folder / "placer.log").open("w") as log:
        statement = json.dumps(problem.statement())
        placed = subprocess.run(
            placer, input=statement, text=True, stdout=PIPE, stderr=log, check=False
        )
    if placed.returncode != 0:
        sys.exit((folder / "placer.log").read_text())
    for cell, bel in problem.bels(json.loads(placed.stdout)):
        assign(cell, bel, is_fixed=cell.name in fixed)
    for multiplier in design.of_type("MULT36X36"):
        spell_out_pins(multiplier)
    cells = [cell for cell in design.cells.values() if cell.type not in PLACEHOLDERS]
    design.write(folder / "placed.json", cells)


def route(folder: Path, nextpnr: list[str]) -> None:
    files = {
        "--chipdb": "chipdb.bin",
        "--json": "placed.json",
        "--sdc": "clocks.sdc",
        "--log": "nextpnr.log",
        "--report": "report.json",
        "--sdf": "routed.sdf",
        "--write": "routed.json",
    }
    options = [f"{option}={folder / name}" for option, name in files.items()]
    # report.py judges the timing before anything is packed, so a failure still leaves a report.
    subprocess.run([*nextpnr, "--no-pack", "--timing-allow-fail", *options], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("placer")
    parser.add_argument("nextpnr", type=str.split, help="the command, with the device and its pins")
    parser.add_argument("--seed", required=True)
    arguments = parser.parse_args()

    nextpnr = [*arguments.nextpnr, "--quiet"]
    try:
        place(arguments.folder, nextpnr, [arguments.placer, arguments.seed, str(MOVES_PER_CELL)])
        route(arguments.folder, nextpnr)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # nextpnr has said why
    audit(arguments.folder)


if __name__ == "__main__":
    main()
