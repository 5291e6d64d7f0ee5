"""Proves every assertion of a design for all time, and reaches every cover.

Yosys reduces the design to two and-inverter graphs, one for each kind of property, and ABC checks
them. A failed assertion leaves a waveform.
"""

import argparse
import json
import re
import resource
import shlex
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from waveform import write_vcd

STEPS = "tests/formal/steps.v"
INDUCTION_STEPS = 6
BASE_STEPS = 8
SIMULATION = "-F 200 -R 150"  # 30,000 steps, which outlast the SDRAM's power-up
BUSY_MACHINE = 10  # how much longer than its processor time a run may take


class ProofError(Exception):
    """Why a proof did not pass, in one line."""


@dataclass(frozen=True)
class Tools:
    """Runs Yosys and ABC, each under a time limit and with its output kept in the folder."""

    yosys: str
    abc: str
    timeout: int
    folder: Path

    def limit_processor_time(self) -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (self.timeout, self.timeout))

    def run(self, command: str, option: str, script: str, step: str) -> str:
        log = self.folder / f"{step}.log"
        with log.open("w") as output:
            try:
                subprocess.run(
                    [*shlex.split(command), option, script],
                    stdout=output,
                    stderr=subprocess.STDOUT,
                    preexec_fn=self.limit_processor_time,
                    timeout=BUSY_MACHINE * self.timeout,
                    check=True,
                )
            except FileNotFoundError:
                raise ProofError(f"{command} is not installed") from None
            except subprocess.TimeoutExpired:
                raise ProofError(f"{command} ran out of time; see {log}") from None
            except subprocess.CalledProcessError as error:
                outcome = "ran out of time" if error.returncode == -signal.SIGKILL else "failed"
                raise ProofError(f"{command} {outcome}; see {log}") from None
        return log.read_text()

    def run_yosys(self, script: str, step: str) -> str:
        return self.run(self.yosys, "-p", script, step)

    def run_abc(self, graph: str, script: str, step: str) -> str:
        return self.run(self.abc, "-c", f"read {self.folder}/{graph}.aig; {script}", step)

    def properties(self, graph: str) -> list[str]:
        """The names of a graph's outputs, in order."""
        paths = json.loads((self.folder / f"{graph}.json").read_text())["asserts"]
        if not paths:
            raise ProofError(f"it has no {graph}")
        return [".".join(part.lstrip("\\") for part in path) for path in paths]


def build_graphs(tools: Tools, sources: list[str]) -> None:
    script = [
        f"read_slang -j 1 -Wno-unconnected-output-port {' '.join(sources)}",
        "proc; flatten; memory_collect; memory_map; async2sync; chformal -lower; dffunmap",
        f"techmap -map {STEPS} t:$dff",
        # Undriven wires and undefined values are free, as are registers with no initial value.
        "setundef -undriven -anyseq",
        # A proof's only clock is called clk_i, and has an edge in every step.
        "delete -input w:clk_i; setundef -undriven -one",
        "opt -fast -keepdc -nodffe -nosdff; techmap; aigmap; design -save whole",
    ]
    for graph, other_kind in (("asserts", "cover"), ("covers", "assert")):
        path = tools.folder / graph
        script += [
            f"design -load whole; chformal -{other_kind} -remove; techmap -map {STEPS} t:$cover",
            "aigmap; opt_clean",
            f"write_aiger -zinit -ywmap {path}.json {path}.aig",
            f"write_aiger -zinit -ascii -no-startoffset -vmap {path}.map {path}.aag",
        ]
    tools.run_yosys("; ".join(script), "graphs")


def refutation(tools: Tools, log: str) -> ProofError:
    """Names the assertion that ABC refuted, and turns its counterexample into a waveform."""
    found = re.search(r"Output +(\d+) .*was asserted in frame +(\d+)", log)
    if not found:
        return ProofError(f"ABC gave no verdict; see {tools.folder}")
    waveform = tools.folder / "trace.vcd"
    graph, wire_map, witness = (tools.folder / f"asserts.{kind}" for kind in ("aag", "map", "aiw"))
    write_vcd(graph, wire_map, witness, waveform)
    name = tools.properties("asserts")[int(found[1])]
    return ProofError(f"{name} is false in step {found[2]}; see {waveform}")


def prove_assertions(tools: Tools) -> tuple[int, str]:
    """Returns their number and the method: induction if they hold each other up, or else PDR."""
    count = len(tools.properties("asserts"))
    save_trace = f"write_cex -a {tools.folder}/asserts.aiw"

    log = tools.run_abc("asserts", f"bmc3 -F {BASE_STEPS}; {save_trace}", "base")
    if "was asserted" in log:
        raise refutation(tools, log)
    if f"No output asserted in {BASE_STEPS} frames" in log:
        log = tools.run_abc("asserts", f"orpos; ind -F {INDUCTION_STEPS}", "induction")
        if "Networks are equivalent" in log:
            return count, "induction"

    # Simulation finds a deep fault far sooner than PDR does.
    log = tools.run_abc("asserts", f"sim3 -W 2 {SIMULATION}; {save_trace}", "simulation")
    if "was asserted" in log:
        raise refutation(tools, log)

    log = tools.run_abc("asserts", "scorr; dc2; pdr", "pdr")
    if "Property proved" in log:
        return count, "PDR"
    # Again without merging registers, so that the trace fits the design.
    raise refutation(tools, tools.run_abc("asserts", f"pdr; {save_trace}", "refutation"))


def reach_covers(tools: Tools) -> int:
    """Searches by seeded simulation that steers towards rare states. Returns their number."""
    names = tools.properties("covers")
    log = tools.run_abc("covers", f"sim3 -a -W 8 {SIMULATION}", "covers")
    reached = {int(number) for number in re.findall(r"Output +(\d+) was asserted", log)}
    missed = [name for number, name in enumerate(names) if number not in reached]
    if missed:
        raise ProofError(f"no run reached {', '.join(missed)}")
    return len(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yosys", required=True)
    parser.add_argument("--abc", required=True)
    parser.add_argument("--timeout", type=int, required=True, help="CPU seconds for each run")
    parser.add_argument("folder", type=Path, help="for the output; its name is the proof's")
    parser.add_argument("sources", nargs="+", help="arguments for read_slang")
    arguments = parser.parse_args()
    tools = Tools(arguments.yosys, arguments.abc, arguments.timeout, arguments.folder)

    shutil.rmtree(tools.folder, ignore_errors=True)
    tools.folder.mkdir(parents=True)
    try:
        build_graphs(tools, arguments.sources)
        assertions, method = prove_assertions(tools)
        covers = reach_covers(tools)
    except ProofError as error:
        print(f"  FAIL      {tools.folder.name}: {error}")
        return 1
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"  PROVED    {tools.folder.name:<17}{assertions:3} assertions by {method + ',':<10}"
        f" {covers:2} covers in {seconds:.1f} s of CPU"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
