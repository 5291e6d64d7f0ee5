"""Runs each case of some Catch2 programs as a process of its own, and adds up the outcomes.

Each program's output is kept in PROGRAM.log, and its cases' seconds in PROGRAM.times. The next run
begins with the cases that took longest, so that all cores finish together.
"""

import argparse
import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

# How Catch2 2 and Catch2 3 are asked for bare names.
NAME_LISTINGS = (["--list-test-names-only"], ["--list-tests", "--verbosity", "quiet"])


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    wall_seconds: float
    processor_seconds: float  # with those of the programs that it started

    def verdict(self) -> str:
        if self.status != 0 or not re.search(r"^(All tests passed|test cases:)", self.output, re.M):
            return "failed"
        return "skipped" if "SKIPPED:" in self.output else "passed"


def run(program: Path, *arguments: str) -> Run:
    """The output goes to a file, since a pipe would stay open for any process that is left over."""
    started = time.monotonic()
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            [program.absolute(), *arguments], stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        seconds = time.monotonic() - started, usage.ru_utime + usage.ru_stime
        return Run(process.returncode, output.read(), *seconds)


def say(word: str, text: str) -> None:
    erase_line = "\r\033[K" if sys.stdout.isatty() else ""
    print(f"{erase_line}  {word:<9} {text}", flush=True)


class Suite:
    def __init__(self, program: Path) -> None:
        self.program = program
        self.names: list[str] = []
        self.runs: dict[str, Run] = {}
        self.log, self.times_file = Path(f"{program}.log"), Path(f"{program}.times")
        try:
            self.times: dict[str, dict[str, float]] = json.loads(self.times_file.read_text())
        except (OSError, ValueError):
            self.times = {}

    def find_cases(self, specification: str) -> bool:
        # The status tells nothing here, since Catch2 2 exits with the number of cases.
        listing = run(self.program, "--list-tests", specification).output
        if count := re.search(r"^(\d+) (matching )?test cases?$", listing, re.M):
            for options in NAME_LISTINGS:
                names = run(self.program, specification, *options).output.splitlines()
                if len(names) == int(count[1]) and "" not in names:
                    self.names = names
                    return True
        print(listing, end="")
        say("FAIL", f"{self.program.name} does not list its cases")
        return False

    def run_case(self, name: str) -> Run:
        return run(self.program, re.sub(r'(^-|[\\,\[\]*"~])', r"\\\1", name))

    def expected_seconds(self, name: str) -> float:
        return self.times.get(name, {}).get("wall", math.inf)

    def note(self, name: str, outcome: Run) -> None:
        self.runs[name] = outcome
        self.times[name] = {"wall": outcome.wall_seconds, "processor": outcome.processor_seconds}
        self.times_file.write_text(json.dumps(self.times, indent=1))
        with self.log.open("w" if len(self.runs) == 1 else "a") as log:
            log.write(outcome.output)
        if outcome.verdict() == "failed":
            print(outcome.output, end="")
            say("FAIL", f"{self.program.name}: {name} (status {outcome.status})")

    def verdicts(self) -> Counter[str]:
        return Counter(outcome.verdict() for outcome in self.runs.values())

    def summarise(self) -> None:
        name, verdicts = f"{self.program.name:<10}", self.verdicts()
        seconds = sum(outcome.processor_seconds for outcome in self.runs.values())
        if verdicts["failed"]:
            say("FAIL", f"{name} {verdicts['failed']:3} of {len(self.runs)} cases")
        elif verdicts["passed"]:
            say("PASS", f"{name} {verdicts['passed']:3} cases in {seconds:.0f} s of processor time")
        if verdicts["skipped"]:
            say("SKIP", f"{name} {verdicts['skipped']:3} cases; {self.log} says why")


def run_cases(suites: list[Suite], jobs: int) -> None:
    cases = [(suite, name) for suite in suites for name in suite.names]
    cases.sort(key=lambda case: case[0].expected_seconds(case[1]), reverse=True)
    pool = ThreadPoolExecutor(jobs)
    try:
        started = {pool.submit(suite.run_case, name): (suite, name) for suite, name in cases}
        for done, future in enumerate(as_completed(started), 1):
            suite, name = started[future]
            suite.note(name, future.result())
            if len(suite.runs) == len(suite.names):
                suite.summarise()
            if sys.stdout.isatty() and done < len(cases):
                print(f"\r[{done}/{len(cases)}] cases", end="", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specification", help="which cases, as Catch2 takes it")
    parser.add_argument("programs", type=Path, nargs="+")
    # One more than the cores, since some cases mostly wait.
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)) + 1)
    arguments = parser.parse_args()

    # Each simulated board fills tens of megabytes, and huge pages halve the kernel's time for that.
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    suites = [Suite(program) for program in arguments.programs]
    total = Counter(failed=sum(not suite.find_cases(arguments.specification) for suite in suites))
    run_cases(suites, arguments.jobs)
    for suite in suites:
        total += suite.verdicts()
    print(", ".join(f"{total[verdict]} {verdict}" for verdict in ("passed", "failed", "skipped")))
    sys.exit(total["failed"] > 0 or total["passed"] == 0)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
