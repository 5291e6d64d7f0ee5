"""States a packed design as tools/fpga/placer/problem.hpp has it, and reads the answer as bels."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any

import delays
from chip import BLOCKS, Chip, Site
from design import Arc, Cell, Design, Net
from pins import pin_of

NONE = -1
RAM_CELLS = (*(f"DPRAM_COMB{bit}" for bit in range(4)), "RAMW_BLOCK0", "RAMW_BLOCK1")


def controls_of(flip_flop: Cell, *pins: str) -> tuple[object, ...]:
    parameters = flip_flop.entry["parameters"]
    modes = (parameters.get("SRMODE") == "ASYNC", parameters["GSR"])
    return *modes, *((flip_flop.inputs.get(pin), parameters[f"{pin}MUX"]) for pin in pins)


def numbered(keys: list[tuple[object, ...] | None]) -> list[int]:
    """Equal keys get equal numbers, and None gets 0."""
    numbers: dict[tuple[object, ...] | None, int] = {None: 0}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


class Problem:
    """The placer's cells are called units here, since each may hold several of the design's."""

    def __init__(self, design: Design, chip: Chip, periods_ns: dict[Net, float]) -> None:
        self._design = design
        self._chip = chip
        self._periods_ns = periods_ns
        self._units: list[list[Cell]] = []
        self._unit_of: dict[str, int] = {}

        self._groups = [
            ([self._add(cell) for cell in design.of_type(kind)], chip.sites(kind))
            for kind in BLOCKS
        ]
        for cell in design.cells.values():
            if bel := cell.entry["attributes"].get("BEL"):
                self._groups.append(([self._add(cell)], [Site.of(bel)]))
        self._chains = [[self._add(bit) for bit in chain] for chain in self._carry_chains()]
        for writer in design.of_type("TRELLIS_RAMW"):
            stem = writer.name.removesuffix("RAMW_SLICE")
            self._chains.append([self._add(design.cells[stem + name]) for name in RAM_CELLS])
            self._join(writer, design.cells[stem + "RAMW_BLOCK0"])
        for cell in design.of_type("TRELLIS_COMB"):
            if cell.name not in self._unit_of:
                self._add(cell)
        for cell in design.of_type("TRELLIS_FF"):
            if "DI" in cell.inputs:
                self._join(cell, design.drivers[cell.inputs["DI"]])
            else:
                self._add(cell)

        cells = [cell for unit in self._units for cell in unit]
        self._sources = {net: (cell, pin) for cell in cells for pin, net in cell.outputs.items()}
        self._uses: defaultdict[Net, list[tuple[Cell, Arc]]] = defaultdict(list)
        sorter = TopologicalSorter[Net](dict.fromkeys(self._sources, ()))
        for cell in cells:
            for arc in delays.arcs(cell):
                if (net := cell.inputs[arc.pin]) in self._sources:
                    self._uses[net].append((cell, arc))
                    if arc.output is not None:
                        sorter.add(arc.output, net)
        self.nets = list(sorter.static_order())  # in the order of the signals

    def _add(self, cell: Cell) -> int:
        self._unit_of[cell.name] = len(self._units)
        self._units.append([cell])
        return len(self._units) - 1

    def _join(self, cell: Cell, other: Cell) -> None:
        unit = self._unit_of[cell.name] = self._unit_of[other.name]
        self._units[unit].append(cell)

    def _carry_chains(self) -> Iterator[list[Cell]]:
        luts = self._design.of_type("TRELLIS_COMB")
        bits = [lut for lut in luts if lut.entry["parameters"].get("MODE") == "CCU2"]
        taking = {bit.inputs["FCI"]: bit for bit in bits if "FCI" in bit.inputs}
        for head in (bit for bit in bits if "FCI" not in bit.inputs):
            chain = [head]
            while following := taking.get(chain[-1].outputs.get("FCO", NONE)):
                chain.append(following)
            yield chain

    @cached_property
    def _signals(self) -> list[dict[str, Any]]:
        sources, uses = self._sources, self._uses
        numbers = {net: number for number, net in enumerate(self.nets)}

        # Only a path that starts and ends on the same clock is timed.
        starts = {net: {delays.clock_of(*sources[net])} - {None} for net in numbers}
        for net in numbers:
            for _, arc in uses[net]:
                if arc.output is not None:
                    starts[arc.output] |= starts[net]
        ends: dict[Net | None, set[Net | None]] = {None: set()}
        for net in reversed(numbers):
            ends[net] = {end for _, arc in uses[net] for end in ends[arc.output] | {arc.clock}}

        clocks = {clock: index for index, clock in enumerate(self._periods_ns)}

        def sink(net: Net, cell: Cell, arc: Arc) -> dict[str, Any]:
            is_timed = starts[net] & (ends[arc.output] | {arc.clock})
            return {
                "cell": self._unit_of[cell.name],
                "wired": arc.pin not in delays.DIRECT_PINS,
                "ns": arc.ns,
                "signal": numbers[arc.output] if is_timed and arc.output is not None else NONE,
                "clock": clocks.get(arc.clock or NONE, NONE) if is_timed else NONE,
            }

        return [
            {
                "driver": self._unit_of[sources[net][0].name],
                "launch_ns": delays.launch_ns(sources[net][0]),
                "sinks": [sink(net, cell, arc) for cell, arc in uses[net]],
            }
            for net in numbers
        ]

    def _controls(self, *pins: str) -> list[int]:
        last = (unit[-1] for unit in self._units)
        return numbered([controls_of(c, *pins) if c.type == "TRELLIS_FF" else None for c in last])

    def statement(self) -> dict[str, Any]:
        return {
            "first_column": self._chip.logic_columns[0],
            "last_column": self._chip.logic_columns[-1],
            "logic_rows": self._chip.logic_rows,
            "ram_rows": [],
            "controls": self._controls("CLK", "LSR", "CE"),
            "tile_controls": self._controls("CLK", "LSR"),
            "luts": [unit[0].type == "TRELLIS_COMB" for unit in self._units],
            "chains": self._chains,
            "rams": [],
            "groups": [
                {"cells": units, "sites": [{"x": site.x, "y": site.y} for site in sites]}
                for units, sites in self._groups
            ],
            "signals": self._signals,
            "periods_ns": list(self._periods_ns.values()),
        }

    def routing_statement(self) -> dict[str, Any]:
        """For tools/fpga/router, once each cell has its bel."""
        return {
            "signals": self._signals,
            "periods_ns": list(self._periods_ns.values()),
            "nets": [
                {
                    "source": pin_of(*self._sources[net]),
                    "pins": [pin_of(cell, arc.pin) for cell, arc in self._uses[net]],
                }
                for net in self.nets
            ],
        }

    def bels(self, places: list[list[int]]) -> Iterator[tuple[Cell, str]]:
        """From what the placer prints."""
        sites_of = {unit: sites for units, sites in self._groups for unit in units}
        for unit, (cells, (x, y, index)) in enumerate(zip(self._units, places, strict=True)):
            if unit in sites_of:
                yield cells[0], sites_of[unit][index].bel
                continue
            parts = {"TRELLIS_COMB": f"K{index % 2}", "TRELLIS_FF": f"FF{index % 2}"}
            for cell in cells:
                name = f"SLICE{'ABCD'[index // 2]}.{parts.get(cell.type, 'RAMW')}"
                yield cell, Site(y, x, name).bel
