"""The delays of an ECP5's cells at speed grade 6, nearly as nextpnr has them.

They only guide the placer. It is nextpnr that times the routed design.
"""

from collections.abc import Iterator

from design import Arc, Cell, Net

CLOCK_PINS = ("CLK", "CLKA", "CLKB", "CLK0", "WCK", "ECLK")
# These come from the same slice or the next, on wires of their own.
DIRECT_PINS = ("FCI", "DI", "WD", "WAD0", "WAD1", "WAD2", "WAD3")
LUT_NS, TO_CARRY_NS, CARRY_NS, FROM_CARRY_NS = 0.24, 0.45, 0.04, 0.44
RESET_NS, RAM_SETUP_NS, BLOCK_RAM_NS, FLIP_FLOP_NS = 0.42, 0.3, 5.83, 0.52
MULTIPLY_NS, MULTIPLY_TO_REGISTER_NS = 3.9, 3.1


def clock_of(cell: Cell, pin: str) -> Net | None:
    if cell.type == "DP16KD":
        # A RAM of 36 bits is written by port A and read by port B, through the pins of both.
        is_wide = int(cell.entry["parameters"]["DATA_WIDTH_A"], 2) == 36
        port = {"DI": "A", "DO": "B"}.get(pin[:2]) if is_wide else None
        return cell.inputs.get("CLK" + (port or pin.rstrip("0123456789")[-1]))
    return next((cell.inputs[name] for name in CLOCK_PINS if name in cell.inputs), None)


def launch_ns(cell: Cell) -> float:
    return {"DP16KD": BLOCK_RAM_NS, "TRELLIS_COMB": 0}.get(cell.type, FLIP_FLOP_NS)


def arcs(cell: Cell) -> Iterator[Arc]:
    for pin in (pin for pin in cell.inputs if pin not in CLOCK_PINS):
        clock = clock_of(cell, pin)
        if cell.type == "TRELLIS_COMB" and not pin.startswith("W"):
            carried = pin == "FCI"
            yield Arc(pin, FROM_CARRY_NS if carried else LUT_NS, cell.outputs.get("F"))
            if "FCO" in cell.outputs:
                yield Arc(pin, CARRY_NS if carried else TO_CARRY_NS, cell.outputs["FCO"])
        elif cell.type == "TRELLIS_RAMW":
            yield Arc(pin, 0, next(iter(cell.outputs.values())))
        elif cell.type == "MULT18X18D" and clock is None:
            yield from (Arc(pin, MULTIPLY_NS, net) for net in cell.outputs.values())
        elif cell.type == "MULT18X18D":
            yield Arc(pin, MULTIPLY_TO_REGISTER_NS, clock=clock)
        elif cell.type == "TRELLIS_FF":
            yield Arc(pin, RESET_NS if pin == "LSR" else 0, clock=clock)
        else:
            yield Arc(pin, RAM_SETUP_NS, clock=clock)
