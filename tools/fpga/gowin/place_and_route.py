"""From FOLDER's netlist.json, clocks.sdc and chipdb.bin to its routed.json and report.json.

nextpnr packs the netlist, ../placer places it, nextpnr routes it, and audit.py checks the times.
"""

from audit import audit
from clocks import read_periods_ns
from delays import BLOCK_RAMS
from design import Cell, Design
from gw2a18 import Site
from luts import widen_luts
from placing import Job, run_flow
from problem import Problem

# Types of cell that nextpnr makes only to guide its own placer.
PLACEHOLDERS = ("BLOCKER_LUT", "BLOCKER_FF", "DUMMY_CELL")
PADS = ("IBUF", "OBUF", "IOBUF")
MOVES_PER_CELL = 2000


def is_logic(cell: Cell) -> bool:
    return cell.is_lut or cell.is_flip_flop or cell.type.startswith(("ALU", "RAM16", "MULT", "MUX"))


def fixed_sites(job: Job) -> dict[str, Site]:
    """Where nextpnr puts the pads and clocks, which it tells only once it has placed a design.

    So it is given one with no logic, but for the flip-flops that it may move into the pads.
    """
    design = Design(job.folder / "netlist.json")
    at_pads = {net for pad in design.of_type(*PADS) for net in (pad.inputs | pad.outputs).values()}
    kept = [
        cell
        for cell in design.cells.values()
        if not is_logic(cell)
        or (cell.is_flip_flop and at_pads & {cell.inputs.get("D"), cell.outputs.get("Q")})
    ]
    shell = job.folder / "shell.json"
    design.write(shell, kept)
    job.run_nextpnr("--json", shell, "--no-route", "--write", shell)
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


def place(job: Job) -> None:
    packed = job.folder / "packed.json"
    job.run_nextpnr("--json", job.folder / "netlist.json", "--pack-only", "--write", packed)
    design = Design(packed)
    widen_luts(design)
    fixed = {name: at for name, at in fixed_sites(job).items() if name in design.cells}
    problem = Problem(design, fixed, read_periods_ns(job.folder / "clocks.sdc", design))
    for cell, bel in problem.bels(job.place("gowin", MOVES_PER_CELL, problem.statement())):
        assign(cell, bel, is_fixed=cell.name in fixed)
    for multiplier in design.of_type("MULT36X36"):
        spell_out_pins(multiplier)
    cells = [cell for cell in design.cells.values() if cell.type not in PLACEHOLDERS]
    design.write(job.folder / "placed.json", cells)


def route(job: Job) -> None:
    files = {
        "--chipdb": "chipdb.bin",
        "--json": "placed.json",
        "--sdc": "clocks.sdc",
        "--log": "nextpnr.log",
        "--report": "report.json",
        "--sdf": "routed.sdf",
        "--write": "routed.json",
    }
    options = [f"{option}={job.folder / name}" for option, name in files.items()]
    # report.py judges the timing before anything is packed, so a failure still leaves a report.
    job.run_nextpnr("--no-pack", "--timing-allow-fail", *options)


def place_and_route(job: Job) -> None:
    place(job)
    route(job)
    audit(job.folder)


if __name__ == "__main__":
    run_flow(__doc__, place_and_route)
