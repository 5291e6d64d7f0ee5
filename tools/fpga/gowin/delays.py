"""How long a signal takes through each kind of cell, in ns, at speed grade C8/I7.

The figures are Apicula's, which nextpnr uses too, but for those that are marked.
"""

import re
from collections.abc import Iterator

from design import Arc, Cell

LUT = {"I0": 0.55, "I1": 0.57, "I2": 0.46, "I3": 0.37}
CARRY, CARRY_TO_SUM = 0.04, 0.47
SETUP = 0.04
FLIP_FLOP = 0.23
BLOCK_RAM, BLOCK_RAM_SETUP = 2.55, 0.44  # the first is the data sheet's, which is longer
# Apicula has no figures for multipliers. The data sheet gives 2.4 ns from an input register and
# 0.42 from the output register. These allow twice that, and twice again for the widest, which adds
# up four products.
MULTIPLY, PRODUCT_REGISTER, WIDE_MULTIPLY = 4.8, 0.84, 9.6

BLOCK_RAMS = ("SP", "SDP", "DP", "ROM")


def launch_ns(cell: Cell) -> float:
    """From the clock to the outputs."""
    if cell.type in BLOCK_RAMS:
        return BLOCK_RAM
    if cell.type == "MULT18X18":
        return PRODUCT_REGISTER
    return WIDE_MULTIPLY if cell.type == "MULT36X36" else FLIP_FLOP


def clock_pin(cell: Cell, pin: str) -> str:
    """The clock that times another pin."""
    if "CLKB" not in cell.inputs:
        return "PCLK" if "PCLK" in cell.inputs else "CLK"
    on_b = re.fullmatch(r"\w+B\d*", pin) or (cell.type == "SDP" and pin.startswith(("DO", "OCE")))
    return "CLKB" if on_b else "CLKA"


def arcs(cell: Cell) -> Iterator[Arc]:
    """One at least for each input that is not a clock."""
    for pin in cell.inputs:
        if "CLK" in pin:
            continue
        if cell.is_lut or cell.type == "ALU":
            for name, net in cell.outputs.items():
                from_carry = CARRY if name == "COUT" else CARRY_TO_SUM
                yield Arc(pin, LUT.get(pin, from_carry), output=net)
        elif cell.type == "RAM16SDP4" and pin.startswith("RAD"):
            for net in cell.outputs.values():
                yield Arc(pin, LUT[f"I{pin[-2]}"], output=net)
        else:
            setup = BLOCK_RAM_SETUP if cell.type in BLOCK_RAMS else SETUP
            ns = MULTIPLY if cell.type == "MULT18X18" else setup
            yield Arc(pin, ns, clock=cell.inputs.get(clock_pin(cell, pin)))
