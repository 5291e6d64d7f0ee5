"""Runs CORE_on_wishbone.py under cocotb and Icarus. Usage: wishbone.py CORE FOLDER SOURCE..."""

import sys
from typing import Any

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext.wishbone.driver import WBOp, WishboneMaster

# cocotb finds a design's signals as the test runs.
Design = Any

PINS = {
    "cyc": "cyc_i",
    "stb": "stb_i",
    "we": "we_i",
    "adr": "adr_i",
    "datwr": "dat_i",
    "datrd": "dat_o",
    "ack": "ack_o",
}


class Registers:
    """A wrapper's slave, by offsets in bytes, through the master of cocotbext-wishbone."""

    def __init__(self, design: Design) -> None:
        self.master = WishboneMaster(design, "wb", design.clk_i, timeout=10, signals_dict=PINS)

    async def write(self, words: dict[int, int], idle: int = 0) -> None:
        """All in one bus cycle, with that many clocks between them."""
        await self.master.send_cycle(
            [WBOp(at // 4, word & 0xFFFF_FFFF, idle, acktimeout=4) for at, word in words.items()]
        )

    async def read(self, *offsets: int) -> list[int]:
        replies = await self.master.send_cycle([WBOp(at // 4, acktimeout=4) for at in offsets])
        return [reply.datrd.to_unsigned() for reply in replies]


async def power_up(design: Design, other_clock: Design, *resets: Design) -> Registers:
    """Starts two unrelated clocks."""
    Clock(design.clk_i, 20, "ns").start()
    Clock(other_clock, 14, "ns").start()
    for reset in resets:
        reset.value = 1
    await ClockCycles(design.clk_i, 1)
    registers = Registers(design)
    await ClockCycles(design.clk_i, 10)
    for reset in resets:
        reset.value = 0
    return registers


def main() -> None:
    core, folder, *sources = sys.argv[1:]
    top = f"voxbeam_{core}_wb"
    runner = get_runner("icarus")
    runner.build(
        sources=sources,
        hdl_toplevel=top,
        build_dir=folder,
        build_args=["-g2005"],
        timescale=("1ns", "1ns"),
        always=True,
    )
    tests, failures = get_results(runner.test(f"{core}_on_wishbone", top, seed=1))
    sys.exit(tests == 0 or failures != 0)


if __name__ == "__main__":
    main()
