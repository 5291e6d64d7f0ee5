"""Replays a counterexample on its and-inverter graph, and writes every signal as a VCD file."""

from collections.abc import Iterator
from pathlib import Path


def replay(graph: Path, witness: Path) -> Iterator[list[int]]:
    """For each step, the value of every variable of a text AIGER file whose latches start at 0."""
    header, *lines = graph.read_text().splitlines()
    variables, inputs, latches, outputs, gates, *properties = map(int, header.split()[1:])
    first_gate = inputs + latches + outputs + sum(properties)
    latch_rows = [list(map(int, line.split())) for line in lines[inputs : inputs + latches]]
    gate_rows = [list(map(int, line.split())) for line in lines[first_gate : first_gate + gates]]
    values = [0] * (variables + 1)

    for step in witness.read_text().splitlines()[1:]:
        values[1 : inputs + 1] = map(int, step[:inputs])
        for output, left, right in gate_rows:
            values[output >> 1] = value_of(left, values) & value_of(right, values)
        yield values
        before, values = values, values.copy()
        for latch, following, *_ in latch_rows:
            values[latch >> 1] = value_of(following, before)


def value_of(literal: int, values: list[int]) -> int:
    return values[literal >> 1] ^ literal & 1


def read_signals(wire_map: Path) -> dict[str, dict[int, int]]:
    """The literal of each bit of each signal that the source names."""
    signals: dict[str, dict[int, int]] = {}
    for line in wire_map.read_text().splitlines():
        if line.startswith("wire ") and "$" not in line:
            _, literal, bit, name = line.split(maxsplit=3)
            signals.setdefault(name, {})[int(bit)] = int(literal)
    return dict(sorted(signals.items()))


def write_vcd(graph: Path, wire_map: Path, witness: Path, output: Path) -> None:
    signals = read_signals(wire_map)
    lines = ["$timescale 1ns $end", "$scope module proof $end"]
    for number, (name, bits) in enumerate(signals.items()):
        lines.append(f"$var wire {max(bits) + 1} s{number} {name} $end")
    lines += ["$upscope $end", "$enddefinitions $end"]
    steps = 0
    for steps, values in enumerate(replay(graph, witness), 1):
        lines.append(f"#{steps - 1}")
        for number, bits in enumerate(signals.values()):
            digits = (
                str(value_of(bits[bit], values)) if bit in bits else "x"
                for bit in range(max(bits), -1, -1)
            )
            lines.append(f"b{''.join(digits)} s{number}")
    output.write_text("\n".join([*lines, f"#{steps}", ""]))
