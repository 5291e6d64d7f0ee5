"""The wire at each pin of a placed cell, as tools/fpga/router reads it."""

import re
from collections.abc import Iterable
from enum import IntEnum

from chip import Site
from design import Cell


class Swap(IntEnum):
    """As in router/fabric.hpp."""

    NEVER = 0
    WITHIN_PAIR = 1
    ANY = 2


# A carry reads A and B apart from the table, and a RAM's address has its order.
SWAPS = {"LOGIC": Swap.ANY, "CCU2": Swap.WITHIN_PAIR}
PAD_WIRES = {"I": "PADDO", "T": "PADDT", "O": "JPADDI"}
PAD_LOGIC_PINS = ("CE", "LSR", "INFF", "TSDATA", "TXDATA", "RXDATA")


def wire_name(cell: Cell, bel: str, pin: str) -> str | None:
    if bel.startswith("SLICE"):
        pair = "ABCD".index(bel[len("SLICE")])
        if cell.type == "TRELLIS_RAMW":
            return None if pin.startswith("W") else f"{pin[0]}{2 * pair + int(pin[1])}_SLICE"
        if pin in ("CE", "LSR", "WRE"):
            return f"{pin}{pair}_SLICE"
        return f"{pin}{2 * pair + int(bel[-1])}_SLICE" if len(pin) == 1 else None
    if cell.type == "DP16KD":
        return f"J{pin}_EBR"
    # nextpnr would move an enable or a reset to another pin if a block's multipliers differed in
    # it. Ours are all tied off alike.
    if cell.type == "MULT18X18D":
        return f"J{pin}_MULT18"
    if cell.type == "TRELLIS_IO" and pin in PAD_WIRES:
        return f"{PAD_WIRES[pin]}{bel[-1]}_PIO"
    if cell.type.endswith("IOLOGIC") and pin.startswith(PAD_LOGIC_PINS):
        return f"J{pin}{bel[-1]}_{cell.type}"
    return None


def pin_of(cell: Cell, pin: str) -> tuple[str, str, Swap] | None:
    """None leaves it to nextpnr: the clocks' pins, and those that have a wire of their own."""
    bel = cell.entry["attributes"]["BEL"]
    name = wire_name(cell, Site.of(bel).name, pin)
    if name is None:
        return None
    if cell.type != "TRELLIS_COMB":
        return bel, name, Swap.NEVER
    return bel, name, SWAPS.get(cell.entry["parameters"].get("MODE", "LOGIC"), Swap.NEVER)


def check_swaps(cells: Iterable[Cell], routes: Iterable[str]) -> None:
    """nextpnr takes any swap of a LUT's inputs on trust, so this reads them from the names."""
    allowed = {}
    for cell in (cell for cell in cells if cell.type in ("TRELLIS_COMB", "TRELLIS_RAMW")):
        for bel, wire, swap in filter(None, (pin_of(cell, pin) for pin in cell.inputs)):
            allowed[bel.rpartition("/")[0], wire] = swap
    for route in routes:
        for tile, outside, wire in re.findall(r"(X\d+/Y\d+)/0_0_([A-D])\d->0_0_(\w+_SLICE)", route):
            apart = "ABCD".index(outside) ^ "ABCD".index(wire[0])
            if min(apart, Swap.ANY) > allowed[tile, wire]:
                raise ValueError(f"the router has brought {tile}/{wire} in by input {outside}")
