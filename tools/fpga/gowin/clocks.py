"""The clocks of an SDC file that has nothing else."""

import re
from pathlib import Path

from design import Design, Net


def read_named_periods_ns(sdc: Path) -> dict[str, float]:
    clocks = re.findall(r"create_clock -period ([\d.]+) \[get_nets (\w+)\]", sdc.read_text())
    return {name: float(period) for period, name in clocks}


def read_periods_ns(sdc: Path, design: Design) -> dict[Net, float]:
    nets = ((design.net(name), period) for name, period in read_named_periods_ns(sdc).items())
    return {net: period for net, period in nets if net is not None}
