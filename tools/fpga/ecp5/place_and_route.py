"""From FOLDER's netlist.json to its routed.config and report.json.

nextpnr packs the netlist, ../placer places it and ../router routes it. nextpnr then adds the
clocks, checks it all and times it.
"""

import re
from pathlib import Path

from chip import Chip
from design import Design
from pins import check_swaps
from placing import Job, run_flow
from problem import Problem

MOVES_PER_CELL = 1500


def clock_periods_ns(pack_log: Path, design: Design) -> dict[str, float]:
    """nextpnr works them out from the pins and the PLLs as it packs, and then only logs them."""
    log = pack_log.read_text()
    given = re.findall(r"constraining clock net '(\S+)' to ([\d.]+) MHz", log)
    derived = re.findall(r"Derived frequency constraint of ([\d.]+) MHz for net (\S+)", log)
    rates = [*given, *((net, mhz) for mhz, net in derived)]
    return {
        name: 1000 / float(mhz)
        for net, mhz in rates
        for name in (net, f"$glbnet${net}", f"$glbnet${net}$TRELLIS_IO_IN")
        if design.net(name) is not None
    }


def place_and_route(job: Job) -> None:
    netlist, packed, placed, pack_log, clocks = (
        job.folder / name
        for name in ("netlist.json", "packed.json", "placed.json", "pack.log", "clocks.sdc")
    )
    job.run_nextpnr("--json", netlist, "--pack-only", "--write", packed, "--log", pack_log)
    design = Design(packed)
    periods = clock_periods_ns(pack_log, design)
    clocks.write_text(
        "".join(f"create_clock -period {ns} [get_nets {{{net}}}]\n" for net, ns in periods.items())
    )

    nets = {net: ns for name, ns in periods.items() if (net := design.net(name)) is not None}
    chip = Chip(design.setting("arch.type"))
    for cell in design.of_type("USRMCLK"):
        cell.entry["attributes"]["BEL"] = chip.flash_clock.bel
    problem = Problem(design, chip, nets)
    for cell, bel in problem.bels(job.place("ecp5", MOVES_PER_CELL, problem.statement())):
        cell.entry["attributes"]["BEL"] = bel
    routes = job.route(chip.database, problem.routing_statement())
    check_swaps(design.cells.values(), routes)
    design.annotate("ROUTING", dict(zip(problem.nets, routes, strict=True)))
    # nextpnr would drop an open pin on reading it, and then look for it.
    for cell in design.cells.values():
        pins = cell.entry["connections"]
        pins |= {pin: ["x"] for pin, nets in pins.items() if not nets}
    design.write(placed, list(design.cells.values()))

    outputs = {"--log": "nextpnr.log", "--report": "report.json", "--textcfg": "routed.config"}
    options = (f"{option}={job.folder / name}" for option, name in outputs.items())
    job.run_nextpnr("--json", placed, "--no-pack", "--sdc", clocks, *options)


if __name__ == "__main__":
    run_flow(__doc__, place_and_route)
