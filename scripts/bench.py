#!/usr/bin/env python3
"""Time whole processes on the programs in bench/, and print ratios from this one run."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent.parent / "bench"
RAKU_PLUS_PLUS = "import rakulang, sys; rakulang.interpreter().eval(open(sys.argv[1]).read() + '; Nil')"
# Enough runs of a short program to find its best time, without many of a long one.
SECONDS_PER_PROGRAM = 2
MOST_RUNS = 20


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    # Absent if the process failed.
    output: str | None


def measure_once(command: list[str | Path]) -> Measurement:
    with tempfile.NamedTemporaryFile("r") as memory:
        # A child of this process would be charged with Python's own memory, so GNU time starts it.
        timed = ["time", "--quiet", "--format=%M", f"--output={memory.name}", *command]
        started = time.perf_counter()
        done = subprocess.run(timed, capture_output=True, encoding="utf-8", check=False)
        seconds = time.perf_counter() - started
        return Measurement(seconds, int(memory.read()) / 1024, None if done.returncode else done.stdout)


def measure(command: list[str | Path]) -> Measurement:
    """Give the fastest of at least two runs."""
    runs = [measure_once(command), measure_once(command)]
    while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < SECONDS_PER_PROGRAM:
        runs.append(measure_once(command))
    return min(runs, key=lambda run: run.seconds)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*("---" for _ in cells))


def cell(run: Measurement, expected: str, rakudo: Measurement) -> str:
    if run.output != expected:
        return "fails"
    return f"{rakudo.seconds / run.seconds:.1f}x ({run.seconds * 1000:.0f} ms, {run.megabytes:.0f} MB)"


def compare(command: Path, python: Path) -> bool:
    """Print how many times faster than Rakudo each is, and say whether our checksums were right."""
    print_heading("Program", "Rakudo", "Quadrinity", "Raku++", "Traced, as JSON")
    all_right = True
    for program in sorted(PROGRAMS.glob("*.raku")):
        expected = program.with_suffix(".out").read_text("utf-8")
        rakudo, ours = measure(["raku", program]), measure([command, "run", program])
        others = [rakudo, ours, measure([python, "-c", RAKU_PLUS_PLUS, program])]
        traced = measure([command, "trace", program])
        cost = f"{traced.seconds / ours.seconds:.2f}x the time"
        print_row(program.stem, *(cell(run, expected, rakudo) for run in others), cost)
        all_right &= ours.output == expected
    return all_right


def lines(count: int, line: str) -> str:
    return "".join(line.format(this=index + 1, last=index) + "\n" for index in range(count))


def diamonds(count: int) -> str:
    sides = "role L{this} does D{last} {{ }}; role R{this} does D{last} {{ }}; "
    level = sides + "role D{this} does L{this} does R{this} {{ }}"
    return f"role D0 {{ method m {{ 1 }} }}\n{lines(count, level)}class C does D{count} {{ }}\nsay C.m"


# What grows, the subcommand, the usual size, and the program of a given size.
GROWTH: list[tuple[str, str, int, Callable[[int], str]]] = [
    ("Classes", "run", 500, lambda n: lines(n, "class C{this} {{ has $.a; method m {{ {this} }} }}")),
    ("Roles", "run", 500, lambda n: lines(n, "role R{this} {{ has $.a }}; class C{this} does R{this} {{ }}")),
    ("Chain depth", "run", 100, lambda n: "class C0 { }\n" + lines(n, "class C{this} is C{last} {{ }}")),
    ("Stacked diamonds", "run", 5, diamonds),
    ("Source lines", "run", 3000, lambda n: "my $x = 0;\n" + lines(n, "$x = $x + {this} * 2;")),
    ("Events", "trace", 1000, lambda n: f"role R[$n] {{ }}; for ^{n} {{ R.^parameterize($_).new }}"),
    ("Graph nodes", "graph", 200, lambda n: "role R { }\n" + lines(n, "class C{this} does R {{ }}")),
    ("Cyclic garbage", "run", 200_000, lambda n: f"for ^{n} {{ my @a; @a.push: [@a, $_] }}"),
]


def grow(command: Path) -> bool:
    """Print what ten times the size costs, and say whether every run succeeded."""
    print_heading("What grows", "From", "Time", "Peak memory")
    all_right = True
    for name, subcommand, size, program in GROWTH:
        runs = []
        for count in (size, 10 * size):
            with tempfile.NamedTemporaryFile("w", suffix=".raku") as file:
                print(program(count), file=file, flush=True)
                runs.append(measure([command, subcommand, file.name]))
        small, large = runs
        if small.output is None or large.output is None:
            all_right = False
            print_row(name, str(size), "fails", "")
            continue
        seconds = f"{large.seconds / small.seconds:.1f}x ({large.seconds * 1000:.0f} ms)"
        memory = f"{large.megabytes / small.megabytes:.1f}x ({large.megabytes:.0f} MB)"
        print_row(name, str(size), seconds, memory)
    return all_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True, help="a release build of quadrinity")
    parser.add_argument("--python", type=Path, required=True, help="a Python that has the package rakulang")
    parser.add_argument("--only", choices=["speed", "growth"], help="print only this table")
    arguments = parser.parse_args()
    if os.getloadavg()[0] > 1:
        print("The machine is busy, so these times are too long.", file=sys.stderr)
    is_right = arguments.only == "growth" or compare(arguments.command, arguments.python)
    is_right &= arguments.only == "speed" or grow(arguments.command)
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
