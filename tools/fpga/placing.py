"""What both families' flows share: their command line, and running the placer and the router."""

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
    programs: Path
    nextpnr: list[str]
    seed: str

    def run_nextpnr(self, *options: str | Path) -> None:
        subprocess.run([*self.nextpnr, "--quiet", "--seed", self.seed, *options], check=True)

    def _solve(self, program: str, arguments: list[str], problem: dict[str, Any]) -> list[Any]:
        command = [str(self.programs / program), *arguments]
        log = self.folder / f"{program}.log"
        with log.open("wb") as stream:
            statement = json.dumps(problem).encode()
            solved = subprocess.run(command, input=statement, stdout=subprocess.PIPE, stderr=stream)
        if solved.returncode != 0:
            sys.exit(log.read_text())
        answer: list[Any] = json.loads(solved.stdout)
        return answer

    def place(self, family: str, moves_per_cell: int, problem: dict[str, Any]) -> list[list[int]]:
        """[x, y, slot or site] for each cell of placer/problem.hpp."""
        return self._solve("placer", [family, self.seed, str(moves_per_cell)], problem)

    def route(self, chip_database: str, problem: dict[str, Any]) -> list[str]:
        """nextpnr's ROUTING attribute for each signal."""
        return self._solve("router", [chip_database], problem)


def run_flow(description: str | None, flow: Callable[[Job], None]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("programs", type=Path, help="the folder of the placer and the router")
    parser.add_argument("nextpnr", type=str.split, help="the command, with the device and its pins")
    parser.add_argument("--seed", required=True)
    try:
        flow(Job(**vars(parser.parse_args())))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # nextpnr has said why
