"""Prints a Verilog top that puts a register on each port of a module, and so needs few pins.

The inputs named clk* are clocks. Each other port's register takes the clock of the nearest register
inside the module.
"""

import argparse
import json
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Parts of Yosys's JSON netlist. A bit is a net's number, or a constant as a string.
Entry = dict[str, Any]
OPPOSITE = {"input": "output", "output": "input"}


def nets(cell: Entry, direction: str) -> list[int]:
    return [
        bit
        for port, bits in cell["connections"].items()
        if cell.get("port_directions", {}).get(port) == direction
        for bit in bits
        if isinstance(bit, int)
    ]


class Domains:
    def __init__(self, module: Entry, clocks: dict[int, str]) -> None:
        self.clocks = clocks
        self.cells: list[Entry] = list(module["cells"].values())
        self.cells_at: dict[tuple[int, str], list[int]] = defaultdict(list)
        for number, cell in enumerate(self.cells):
            for direction in OPPOSITE:
                for net in nets(cell, direction):
                    self.cells_at[net, direction].append(number)

    def clock_of(self, port: Entry) -> str | None:
        """Searches forwards from an input, and backwards from an output."""
        direction = port["direction"]
        waiting, seen = deque(port["bits"]), set()
        while waiting:
            for number in self.cells_at[waiting.popleft(), direction]:
                if number in seen:
                    continue
                seen.add(number)
                cell = self.cells[number]
                clocks = {self.clocks[net] for net in nets(cell, "input") if net in self.clocks}
                if len(clocks) == 1:
                    return clocks.pop()
                waiting.extend(nets(cell, OPPOSITE[direction]))
        return None


def wrapper(name: str, module: Entry) -> Iterator[str]:
    ports: dict[str, Entry] = module["ports"]
    clocks = {
        port["bits"][0]: label
        for label, port in ports.items()
        if label.startswith("clk") and port["direction"] == "input"
    }
    pins = list(clocks.values()) or ["clk_i"]
    data = {label: port for label, port in ports.items() if label not in pins}
    domains = Domains(module, clocks)

    yield f"// Up to {sum(len(port['bits']) for port in data.values())} flip-flops hold the ports."
    yield f"module between_registers(input {', '.join(pins)}, wrapper_shift, wrapper_bit);"
    # The inputs of a clock form one shift register, so that synthesis can assume nothing of them.
    last_bit = dict.fromkeys(pins, "wrapper_bit")
    for label, port in data.items():
        if port["direction"] not in OPPOSITE:
            sys.exit(f"{name}: {label} is an inout, which no register can hold")
        clock, top = domains.clock_of(port) or pins[0], len(port["bits"]) - 1
        if port["direction"] == "input":
            yield f"  reg [{top}:0] {label};"
            shifted = f"{{{label}, {last_bit[clock]}}}"
            yield f"  always @(posedge {clock}) if (wrapper_shift) {label} <= {shifted};"
            last_bit[clock] = f"{label}[{top}]"
        else:
            yield f"  wire [{top}:0] {label};"
            yield f"  (* keep *) reg [{top}:0] {label}_held;"
            yield f"  always @(posedge {clock}) {label}_held <= {label};"
    yield f"  {name} wrapped({', '.join(f'.{label}({label})' for label in ports)});"
    yield "endmodule"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("netlist", type=Path)
    parser.add_argument("module")
    arguments = parser.parse_args()
    module = json.loads(arguments.netlist.read_text())["modules"][arguments.module]
    print("\n".join(wrapper(arguments.module, module)))


if __name__ == "__main__":
    main()
