"""States a packed design as tools/fpga/placer/problem.hpp has it, and reads the answer as bels."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import delays
import gw2a18
from design import Arc, Cell, Design, Net
from gw2a18 import Site
from paths import in_order

NONE = -1
DUMMY = "_DUMMY_ALULC"  # nextpnr's name for the adder bit that makes a chain's length even


def controls_of(flip_flop: Cell) -> tuple[object, ...]:
    """Two flip-flops can share a slice if these are equal. Set and reset use one wire."""
    pins = flip_flop.inputs
    kind = flip_flop.type.replace("S", "R").replace("P", "C")
    reset = next((pins[pin] for pin in ("SET", "RESET", "PRESET", "CLEAR") if pin in pins), None)
    return kind, pins["CLK"], pins.get("CE"), reset


class Problem:
    """The placer's cells are called units here, since each may hold several of the design's."""

    def __init__(
        self, design: Design, fixed: dict[str, Site], periods_ns: dict[Net, float]
    ) -> None:
        self._design = design
        self._periods_ns = periods_ns
        self._units: list[list[Cell]] = []
        self._unit_of: dict[str, int] = {}
        self._controls: list[int] = []
        self._groups: list[tuple[list[int], list[Site]]] = []

        for types, sites in gw2a18.SITES.items():
            self._groups.append(([self._add(cell) for cell in design.of_type(*types)], sites))
        for name, site in fixed.items():
            self._groups.append(([self._add(design.cells[name])], [site]))
        self._rams = [
            self._add(ram, *(design.cells[f"{ram.name}_LUT{bit}"] for bit in range(4)))
            for ram in design.of_type("RAM16SDP4")
        ]
        self._chains = [[self._add(bit) for bit in chain] for chain in self._find_chains()]
        for cell in design.cells.values():
            if cell.is_lut and cell.name not in self._unit_of:
                self._add(cell)
        self._add_flip_flops()

    def _add(self, *cells: Cell) -> int:
        self._unit_of |= {cell.name: len(self._units) for cell in cells}
        self._units.append(list(cells))
        self._controls.append(0)
        return len(self._units) - 1

    def _find_chains(self) -> Iterator[list[Cell]]:
        bits = [bit for bit in self._design.of_type("ALU") if not bit.name.endswith(DUMMY)]
        taking = {bit.inputs["CIN"]: bit for bit in bits if "CIN" in bit.inputs}
        for head in (bit for bit in bits if "CIN" not in bit.inputs):
            chain = [head]
            while following := taking.get(chain[-1].outputs.get("COUT", NONE)):
                chain.append(following)
            if len(chain) % 2 != 0:
                names = (bit.name + DUMMY for bit in chain[-2:])
                chain += (self._design.cells[name] for name in names if name in self._design.cells)
            yield chain

    def _add_flip_flops(self) -> None:
        """Each joins the LUT or adder bit that feeds it, if it can."""
        numbers: dict[tuple[object, ...], int] = {}
        partners = {unit: chain[i ^ 1] for chain in self._chains for i, unit in enumerate(chain)}
        for cell in self._design.cells.values():
            if not cell.is_flip_flop:
                continue
            control = numbers.setdefault(controls_of(cell), len(numbers) + 1)
            feeder = self._design.drivers.get(cell.inputs["D"])
            unit = self._unit_of[feeder.name] if feeder and feeder.name in self._unit_of else NONE
            if (
                feeder
                and cell.inputs["D"] in (feeder.outputs.get("F"), feeder.outputs.get("SUM"))
                and self._controls[unit] == 0
                and self._controls[partners.get(unit, unit)] in (0, control)
            ):
                self._units[unit].append(cell)
                self._unit_of[cell.name] = unit
            else:
                unit = self._add(cell)
            self._controls[unit] = control

    def _sink(self, cell: Cell, arc: Arc) -> dict[str, Any]:
        unit = self._unit_of[cell.name]
        is_data = cell.is_flip_flop and arc.pin == "D"
        alone = len(self._units[unit]) == 1  # then its input passes through the slot's LUT
        clocks = list(self._periods_ns)
        return {
            "cell": unit,
            "wired": arc.pin != "CIN" and not (is_data and not alone),
            "ns": arc.ns + (delays.LUT["I3"] if is_data and alone else 0),
            "signal": arc.output,
            "clock": clocks.index(arc.clock) if arc.clock in clocks else NONE,
        }

    def _signals(self) -> list[dict[str, Any]]:
        drivers = {
            net: cell
            for net, cell in self._design.drivers.items()
            if cell.name in self._unit_of and not cell.type.startswith("GOWIN_")
        }
        sinks: defaultdict[Net, list[dict[str, Any]]] = defaultdict(list)
        for cell in (cell for unit in self._units for cell in unit):
            for arc in delays.arcs(cell):
                if (net := cell.inputs[arc.pin]) in drivers:
                    sinks[net].append(self._sink(cell, arc))
        ordered = (net for net in in_order(self._design) if net in drivers)
        numbers = {net: number for number, net in enumerate(ordered)}
        return [
            {
                "driver": self._unit_of[drivers[net].name],
                "launch_ns": delays.launch_ns(drivers[net]),
                "sinks": [s | {"signal": numbers.get(s["signal"], NONE)} for s in sinks[net]],
            }
            for net in numbers
        ]

    def statement(self) -> dict[str, Any]:
        return {
            "first_column": gw2a18.FIRST_COLUMN,
            "last_column": gw2a18.LAST_COLUMN,
            "logic_rows": gw2a18.LOGIC_ROWS,
            "ram_rows": gw2a18.RAM_ROWS,
            "controls": self._controls,
            "tile_controls": [],
            "luts": [],
            "chains": self._chains,
            "rams": self._rams,
            "groups": [
                {"cells": units, "sites": [{"x": s.x + s.width // 2, "y": s.y} for s in sites]}
                for units, sites in self._groups
            ],
            "signals": self._signals(),
            "periods_ns": list(self._periods_ns.values()),
        }

    def bels(self, places: list[list[int]]) -> Iterator[tuple[Cell, str]]:
        """From what the placer prints."""
        sites_of = {unit: sites for units, sites in self._groups for unit in units}
        for unit, (cells, (x, y, index)) in enumerate(zip(self._units, places, strict=True)):
            if unit in sites_of:
                yield cells[0], sites_of[unit][index].bel
            elif cells[0].type == "RAM16SDP4":
                names = ["RAM16SDP4", *(f"LUT{bit}" for bit in range(4))]
                yield from zip(cells, (Site(x, y, name).bel for name in names), strict=True)
            else:
                for cell in cells:
                    kind = re.sub(r"(LUT|DFF).*", r"\1", cell.type)
                    yield cell, Site(x, y, f"{kind}{index}").bel
