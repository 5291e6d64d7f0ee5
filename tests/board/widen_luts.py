"""Has tools/fpga/gowin/luts.py rewire random logic, and prints what became of it.

Usage: widen_luts.py FILE, which it overwrites.
"""

import importlib
import json
import random
import sys
from pathlib import Path
from typing import Any

INPUTS, LUTS = 6, 200


def random_cells(rng: random.Random) -> dict[str, Any]:
    """Nets below INPUTS come from flip-flops, and each later one from a LUT."""
    cells: dict[str, Any] = {}
    for net in range(INPUTS + LUTS):
        width = rng.randint(1, 4)
        inputs = {
            f"I{pin}": [source] for pin, source in enumerate(rng.choices(range(net or 1), k=width))
        }
        kind, inputs, output = (
            ("DFF", {"CLK": [999]}, "Q") if net < INPUTS else (f"LUT{width}", inputs, "F")
        )
        cells[str(net)] = {
            "type": kind,
            "parameters": {"INIT": "".join(rng.choices("01", k=2**width))},
            "connections": inputs | {output: [net]},
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
        }
    return cells


def levels(cells: dict[str, Any], inputs: int) -> list[int]:
    nets = [inputs >> bit & 1 for bit in range(INPUTS)]
    for cell in list(cells.values())[INPUTS:]:
        pins = [cell["connections"].get(f"I{pin}") for pin in range(int(cell["type"][-1]))]
        row = sum((nets[wire[0]] if wire else 1) << pin for pin, wire in enumerate(pins))
        nets.append(int(cell["parameters"]["INIT"][-1 - row]))
    return nets


def main() -> None:
    sys.path += ["tools/fpga", "tools/fpga/gowin"]
    file, before = Path(sys.argv[1]), random_cells(random.Random(1))
    file.write_text(json.dumps({"modules": {"m": {"attributes": {"top": 1}, "cells": before}}}))
    design = importlib.import_module("design").Design(file)
    importlib.import_module("luts").widen_luts(design)
    after = {name: cell.entry for name, cell in design.cells.items()}

    wide = sum(cell["type"] == "LUT4" for cell in after.values())
    wrong = sum(levels(before, inputs) != levels(after, inputs) for inputs in range(2**INPUTS))
    print(f"{wide} of {LUTS} are LUT4s, and {wrong} inputs give other outputs")


if __name__ == "__main__":
    main()
