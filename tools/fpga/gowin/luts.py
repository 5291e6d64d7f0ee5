"""Makes every LUT a LUT4, with its latest input on its fastest pin.

nextpnr never exchanges a LUT's pins, and times no path that goes through a narrower LUT.
"""

import delays
from design import Cell, Design
from paths import Paths, in_order

USUAL_WIRE_NS = 0.6
FASTEST_FIRST = sorted(delays.LUT, key=lambda pin: delays.LUT[pin])


def move_pins(lut: Cell, moves: dict[str, str]) -> None:
    """`moves` has a new pin for each that is connected. An open pin reads as 1."""
    table = int(lut.entry["parameters"]["INIT"], 2)
    width = int(lut.type[-1])

    def output_for(levels: int) -> int:
        sources = (moves.get(f"I{old}") for old in range(width))
        bits = (levels >> int(new[1]) & 1 if new else 1 for new in sources)
        return table >> sum(bit << old for old, bit in enumerate(bits)) & 1

    lut.entry["parameters"]["INIT"] = "".join(str(output_for(i)) for i in reversed(range(16)))
    lut.retype("LUT4", {new: lut.inputs[old] for old, new in moves.items()})


def widen_luts(design: Design) -> None:
    paths = Paths(design, lambda _, pin: 0 if pin == "CIN" else USUAL_WIRE_NS)
    for net in in_order(design):
        if (cell := design.drivers[net]).is_lut:
            lateness = {
                pin: max(paths.at_pin(cell, pin).values(), default=0) for pin in cell.inputs
            }
            latest_first = sorted(lateness, key=lambda pin: (-lateness[pin], pin))
            move_pins(cell, dict(zip(latest_first, FASTEST_FIRST, strict=False)))
        paths.reach(net)
