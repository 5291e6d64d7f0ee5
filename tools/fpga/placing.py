"""What both families' flows share: their command line, and running the placer."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Job:
    folder: Path
    placer: str
    nextpnr: list[str]
    seed: str

    def run_nextpnr(self, *options: str | Path) -> None:
        subprocess.run([*self.nextpnr, "--quiet", "--seed", self.seed, *options], check=True)

    def place(self, family: str, moves_per_cell: int, problem: dict[str, Any]) -> list[list[int]]:
        """[x, y, slot or site] for each cell of placer/problem.hpp."""
        command = [self.placer, family, self.seed, str(moves_per_cell)]
        log = self.folder / "placer.log"
        with log.open("wb") as stream:
            statement = json.dumps(problem).encode()
            placed = subprocess.run(command, input=statement, stdout=subprocess.PIPE, stderr=stream)
        if placed.returncode != 0:
            sys.exit(log.read_text())
        places: list[list[int]] = json.loads(placed.stdout)
        return places


def run_flow(description: str | None, flow: Callable[[Job], None]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("placer")
    parser.add_argument("nextpnr", type=str.split, help="the command, with the device and its pins")
    parser.add_argument("--seed", required=True)
    try:
        flow(Job(**vars(parser.parse_args())))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # nextpnr has said why
