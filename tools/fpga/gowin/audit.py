"""Times a routed design again, with the multipliers and RAM pins that nextpnr leaves out.

The wires' delays come from nextpnr's SDF file. Each clock in FOLDER/report.json is lowered to what
this finds, if that is less. Its LUTs and multipliers become all that are taken, for any use.
"""

import json
import re
from pathlib import Path

from clocks import read_named_periods_ns
from design import Cell, Design
from paths import Paths, in_order

INTERCONNECT = re.compile(r"\(INTERCONNECT \S+ (\S+) \(\d+:\d+:(\d+)\) \(\d+:\d+:(\d+)\)\)")
LUTS_PER_RAM = 8
MULTIPLIERS_PER_WIDE = 4


def read_wires_ns(sdf: Path) -> dict[str, float]:
    """By the cell and pin that each wire ends at."""
    return {
        sink.replace("\\", ""): max(int(rising), int(falling)) / 1000
        for sink, rising, falling in INTERCONNECT.findall(sdf.read_text())
    }


def luts_taken(design: Design) -> int:
    """A RAM takes its tile's eight, of which nextpnr counts four."""
    rams = list(design.of_type("RAM16SDP4"))
    logic = [cell for cell in design.cells.values() if cell.is_lut or cell.type == "ALU"]
    return len(logic) + len(rams) * LUTS_PER_RAM // 2


def audit(folder: Path) -> None:
    design = Design(folder / "routed.json")
    wires_ns = read_wires_ns(folder / "routed.sdf")

    def wire_ns(cell: Cell, pin: str) -> float:
        return wires_ns[f"{cell.name}/{pin}"]

    paths = Paths(design, wire_ns)
    for net in in_order(design):
        paths.reach(net)

    report = json.loads((folder / "report.json").read_text())
    for name in read_named_periods_ns(folder / "clocks.sdc"):
        if (clock := design.net(name)) is not None and name in report["fmax"]:
            ns, end = paths.longest(clock)
            rates = report["fmax"][name]
            rates |= {"nextpnr": rates["achieved"], "audit": 1000 / ns, "audit_ends_at": end}
            rates["achieved"] = min(rates["nextpnr"], rates["audit"])
    usage = report["utilization"]
    usage["LUT4"]["used"] = luts_taken(design)
    usage["MULT18X18"]["used"] += MULTIPLIERS_PER_WIDE * usage["MULT36X36"]["used"]
    (folder / "report.json").write_text(json.dumps(report))
