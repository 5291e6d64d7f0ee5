"""Times every path of a design from the delays of its wires and those in delays.py."""

from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter

import delays
from design import Cell, Design, Net

WireNs = Callable[[Cell, str], float]  # of the wire to a cell's pin
# For each clock that starts a path to a net, when the last change arrives.
Arrivals = dict[Net | None, float]


def in_order(design: Design) -> Iterator[Net]:
    """Every driven net, after those that it follows without a clock."""
    sorter = TopologicalSorter[Net]({net: () for net in design.drivers})
    for cell in design.cells.values():
        for arc in delays.arcs(cell):
            if arc.output is not None and cell.inputs[arc.pin] in design.drivers:
                sorter.add(arc.output, cell.inputs[arc.pin])
    return iter(sorter.static_order())


class Paths:
    def __init__(self, design: Design, wire_ns: WireNs) -> None:
        self._design = design
        self._wire_ns = wire_ns
        self._arrivals: dict[Net, Arrivals] = {}

    def at_pin(self, cell: Cell, pin: str) -> Arrivals:
        at_driver = self._arrivals.get(cell.inputs[pin], {})
        return {clock: ns + self._wire_ns(cell, pin) for clock, ns in at_driver.items()}

    def reach(self, net: Net) -> None:
        """Call it for each net in order."""
        cell = self._design.drivers[net]
        pin = next(pin for pin, output in cell.outputs.items() if output == net)
        launching = cell.inputs.get(delays.clock_pin(cell, pin))
        arrivals: Arrivals = {launching: delays.launch_ns(cell)} if launching else {}
        for arc in delays.arcs(cell):
            if arc.output == net:
                for clock, ns in self.at_pin(cell, arc.pin).items():
                    arrivals[clock] = max(arrivals.get(clock, 0), ns + arc.ns)
        self._arrivals[net] = arrivals

    def longest(self, clock: Net) -> tuple[float, str]:
        """Of the paths that start and end on a clock: its time, and where it ends."""
        return max(
            (self.at_pin(cell, arc.pin).get(clock, 0) + arc.ns, f"{cell.name}/{arc.pin}")
            for cell in self._design.cells.values()
            for arc in delays.arcs(cell)
            if arc.clock == clock
        )
