"""A design in the JSON that Yosys and nextpnr write, cell by cell and pin by pin."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Net = int


class Cell:
    def __init__(self, name: str, entry: dict[str, Any]) -> None:
        self.name = name
        self.type: str = entry["type"]
        self.entry = entry
        # A pin of a bus is named as nextpnr names it: DI[3]. Open pins are left out.
        self.inputs: dict[str, Net] = {}
        self.outputs: dict[str, Net] = {}
        for port, bits in entry["connections"].items():
            pins = self.outputs if entry["port_directions"][port] == "output" else self.inputs
            for index, bit in enumerate(bits):
                if isinstance(bit, int):
                    pins[f"{port}[{index}]" if len(bits) > 1 else port] = bit

    def retype(self, type_: str, inputs: dict[str, Net]) -> None:
        """For a cell with no buses."""
        self.type, self.inputs = type_, inputs
        self.entry["type"] = type_
        self.entry["connections"] = {pin: [net] for pin, net in (inputs | self.outputs).items()}
        self.entry["port_directions"] = dict.fromkeys(inputs, "input")
        self.entry["port_directions"] |= dict.fromkeys(self.outputs, "output")

    @property
    def is_lut(self) -> bool:
        return self.type.startswith("LUT")

    @property
    def is_flip_flop(self) -> bool:
        return self.type.startswith("DFF")


@dataclass(frozen=True)
class Arc:
    """A delay inside a cell: from an input pin to an output's net, or to a register on `clock`."""

    pin: str
    ns: float
    output: Net | None = None
    clock: Net | None = None


class Design:
    def __init__(self, file: Path) -> None:
        document = json.loads(file.read_text())
        self._name, self._top = next(
            (name, module)
            for name, module in document["modules"].items()
            if "top" in module["attributes"]
        )
        self._document = document
        self.cells = {name: Cell(name, entry) for name, entry in self._top["cells"].items()}
        self.drivers = {net: cell for cell in self.cells.values() for net in cell.outputs.values()}

    def of_type(self, *types: str) -> Iterator[Cell]:
        return (cell for cell in self.cells.values() if cell.type in types)

    def setting(self, name: str) -> str:
        return str(self._top["settings"][name])

    def net(self, name: str) -> Net | None:
        entry = self._top["netnames"].get(name)
        return entry["bits"][0] if entry else None

    def annotate(self, attribute: str, values: dict[Net, str]) -> None:
        """For a packed design, in which each net has a name of its own."""
        for entry in self._top["netnames"].values():
            if len(entry["bits"]) == 1 and (value := values.get(entry["bits"][0])):
                entry["attributes"][attribute] = value

    def write(self, file: Path, cells: list[Cell]) -> None:
        """Leaves out all but these cells."""
        top = self._top | {"cells": {cell.name: cell.entry for cell in cells}}
        modules = self._document["modules"] | {self._name: top}
        file.write_text(json.dumps(self._document | {"modules": modules}))
