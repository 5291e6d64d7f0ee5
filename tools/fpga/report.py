"""Prints the resources and clocks of a nextpnr report, and fails unless every clock is in order."""

import argparse
import json
import math
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RESOURCES = ("LUT4", "Flip-flops", "Block RAMs", "Multipliers")
CELLS = {
    "ecp5": ("TRELLIS_COMB", "TRELLIS_FF", "DP16KD", "MULT18X18D"),
    "gowin": ("LUT4", "DFF", "BSRAM", "MULT18X18"),
}
DVI_CLOCKS_PER_PIXEL = 5
TV_SHARE = 4 / 5  # of the pixels, after tv_scaler
DVI_CLOCKS_TO_CROSS = 2  # what dvi_serialiser allows its symbols
EXIT_TOO_SLOW = 3  # place.sh then tries another seed


@dataclass(frozen=True)
class Clock:
    net: str
    constraint_mhz: float
    achieved_mhz: float


def plain_name(net: str) -> str:
    return net.removeprefix("$glbnet$").removesuffix("$TRELLIS_IO_IN")


def wanted_clocks(
    memory_map: Path, pixel_mhz: float | None, ray_hz: int | None, tv: bool
) -> dict[str, float]:
    """The rates that the firmware and the simulators assume, in MHz."""
    hz = tomllib.loads(memory_map.read_text())["constants"]
    pixel_mhz = pixel_mhz or hz["pixel_hz"] / 1e6
    symbol_mhz = pixel_mhz * TV_SHARE if tv else pixel_mhz
    return {
        "clk_cpu": hz["cpu_hz"] / 1e6,
        "clk_ray": (ray_hz or hz["ray_hz"]) / 1e6,
        "clk_pix": pixel_mhz,
        **({"clk_tv": symbol_mhz} if tv else {}),
        "clk_dvi": symbol_mhz * DVI_CLOCKS_PER_PIXEL,
    }


def wrong_constraints(clocks: list[Clock], wanted: dict[str, float]) -> Iterator[str]:
    for clock in clocks:
        mhz = next((mhz for name, mhz in wanted.items() if name in clock.net), None)
        if mhz is None:
            yield f"{clock.net} is a clock with no known rate"
        elif not math.isclose(clock.constraint_mhz, mhz, rel_tol=2e-3):  # it has one decimal
            yield f"{clock.net} is constrained to {clock.constraint_mhz:.1f} MHz, not {mhz:g}"
    for name in wanted:
        if not any(name in clock.net for clock in clocks):
            yield f"{name} was not timed"


def slow_clocks(clocks: list[Clock]) -> Iterator[str]:
    for clock in clocks:
        if clock.achieved_mhz < clock.constraint_mhz:
            reached = f"{clock.net} reaches {clock.achieved_mhz:.2f} MHz"
            yield f"{reached} and needs {clock.constraint_mhz:.4g}"


def slow_crossings(paths: list[dict[str, Any]], dvi_mhz: float) -> Iterator[str]:
    """nextpnr reports the longest path between each pair of clocks, but holds it to no limit."""
    limit_ns = DVI_CLOCKS_TO_CROSS * 1000 / dvi_mhz
    for path in paths:
        ns = sum(step["delay"] for step in path["path"])
        for source in ("clk_pix", "clk_tv"):
            if source in path["from"] and "clk_dvi" in path["to"] and ns > limit_ns:
                yield f"{source} to clk_dvi takes {ns:.2f} ns and may take {limit_ns:g}"


def table(
    utilization: dict[str, dict[str, int]], family: str, clocks: list[Clock]
) -> Iterator[str]:
    for cell, label in zip(CELLS[family], RESOURCES, strict=True):
        used, available = utilization[cell]["used"], utilization[cell]["available"]
        yield f"  {label:<12}{used:>7} of {available:<7}{used / available:>4.0%}"
    for clock in clocks:
        yield f"  {clock.net:<12}{clock.achieved_mhz:>7.1f} MHz, needs {clock.constraint_mhz:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("memory_map", type=Path)
    parser.add_argument("report", type=Path)
    parser.add_argument("--quiet", action="store_true", help="print nothing if all is well")
    parser.add_argument("--unjudged", action="store_true", help="print the table, and no more")
    parser.add_argument("--print-sdc", action="store_true", help="state the clocks, and stop")
    parser.add_argument("--family", choices=CELLS, default="ecp5")
    parser.add_argument(
        "--without", nargs="+", action="extend", default=[], help="clocks that the design lacks"
    )
    parser.add_argument("--pixel-mhz", type=float, help="if the raster is not the default")
    parser.add_argument("--ray-hz", type=int, help="if the board has a clock of its own")
    parser.add_argument("--tv", action="store_true", help="if DVI is narrowed for a television")
    arguments = parser.parse_args()

    rates = wanted_clocks(arguments.memory_map, arguments.pixel_mhz, arguments.ray_hz, arguments.tv)
    wanted = {name: mhz for name, mhz in rates.items() if name not in arguments.without}
    if arguments.print_sdc:
        for name, mhz in wanted.items():
            print(f"create_clock -period {1000 / mhz:.3f} [get_nets {name}]")
        return
    try:
        report = json.loads(arguments.report.read_text())
        clocks = [
            Clock(plain_name(net), mhz["constraint"], mhz["achieved"])
            for net, mhz in sorted(report["fmax"].items())
        ]
        summary = "\n".join(table(report["utilization"], arguments.family, clocks))
        wrong = list(wrong_constraints(clocks, wanted))
        slow = [*slow_clocks(clocks), *slow_crossings(report["critical_paths"], rates["clk_dvi"])]
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"{arguments.report}: not a readable nextpnr report ({error})")

    if arguments.unjudged:
        print(summary)
        return
    if wrong or slow or not arguments.quiet:
        print(summary, flush=True)
    if wrong or slow:
        print(f"{arguments.report}: {'; '.join(wrong + slow)}", file=sys.stderr)
        sys.exit(1 if wrong else EXIT_TOO_SLOW)


if __name__ == "__main__":
    main()
