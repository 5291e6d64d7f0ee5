"""Holds a netlist's cells to a budget. Usage: budget.py YOSYS_LOG CELL=MOST...

Far fewer cells fail too, since part of the design has then been left out or optimised away.
"""

import argparse
import re
import sys
from pathlib import Path

LEAST_SHARE = 0.85


def cells_in(log: str) -> dict[str, int]:
    """From the last table of statistics."""
    table = log.rpartition("Printing statistics")[2]
    return {cell: int(count) for count, cell in re.findall(r"^ +(\d+) +(\w+)$", table, re.M)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("budget", nargs="+")
    arguments = parser.parse_args()

    cells = cells_in(arguments.log.read_text())
    faults = []
    for cell, _, number in (entry.partition("=") for entry in arguments.budget):
        used, most = cells.get(cell, 0), int(number)
        print(f"  {cell:<16}{used:>7} of a budget of {most}", flush=True)
        if used > most:
            faults.append(f"{cell} is over its budget")
        elif used < LEAST_SHARE * most:
            faults.append(f"{cell} is far under its budget, so part of the design may be missing")
    if faults:
        sys.exit(f"{arguments.log}: {'; '.join(faults)}")


if __name__ == "__main__":
    main()
