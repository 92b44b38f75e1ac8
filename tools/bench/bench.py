#!/usr/bin/env python3
"""Time whole processes on the programs in tools/bench/, and print ratios from this one run."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent
WASM_RUNNER = Path(__file__).parent / "wasm.js"
# Like the wasm runner, it ends its output with the seconds that it took, without its host's start-up.
RAKU_PLUS_PLUS = """
import rakulang, sys, time
started = time.perf_counter()
rakulang.interpreter().eval(open(sys.argv[1]).read() + '; $*OUT.flush; Nil')
print(time.perf_counter() - started)
"""
# Enough runs of a short program to find its best time, without many of a long one.
SECONDS_PER_PROGRAM = 2
MOST_RUNS = 20
HOSTED_RUNS = 3


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    # Absent if the process failed.
    output: str | None


def seconds_of(command: list[str | Path]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    return time.perf_counter() - started


def observe(command: list[str | Path]) -> tuple[float, str | None]:
    """Give the peak memory of one run in megabytes, and its output unless it failed."""
    with tempfile.NamedTemporaryFile("r") as memory:
        # A child of this process would be charged with Python's own memory, so GNU time starts it.
        # That would add a second process's start-up to the time.
        watched = ["time", "--quiet", "--format=%M", f"--output={memory.name}", *command]
        done = subprocess.run(watched, capture_output=True, encoding="utf-8", check=False)
        return int(memory.read()) / 1024, None if done.returncode else done.stdout


def measure(command: list[str | Path]) -> Measurement:
    """Give the memory and output of one run, and the time of the fastest of at least two more."""
    megabytes, output = observe(command)
    times = [seconds_of(command), seconds_of(command)]
    while len(times) < MOST_RUNS and sum(times) < SECONDS_PER_PROGRAM:
        times.append(seconds_of(command))
    return Measurement(min(times), megabytes, output)


def measure_hosted(command: list[str | Path]) -> Measurement:
    """Measure a script that times itself, so that the start-up of Node or Python is left out."""
    runs = [observe(command) for _ in range(HOSTED_RUNS)]
    megabytes, printed = runs[0]
    if printed is None or any(text is None for _, text in runs):
        return Measurement(0, megabytes, None)
    seconds = min(float(str(text).splitlines()[-1]) for _, text in runs)
    return Measurement(seconds, megabytes, "".join(printed.splitlines(keepends=True)[:-1]))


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
    print_heading("Program", "Rakudo", "Quadrinity", "As wasm", "Raku++", "Traced, as JSON")
    all_right = True
    for program in sorted(PROGRAMS.glob("*.raku")):
        expected = program.with_suffix(".out").read_text("utf-8")
        rakudo, ours = measure(["raku", program]), measure([command, "run", program])
        wasm = measure_hosted(["node", WASM_RUNNER, program])
        others = [rakudo, ours, wasm, measure_hosted([python, "-c", RAKU_PLUS_PLUS, program])]
        traced = measure([command, "trace", program])
        cost = f"{traced.seconds / ours.seconds:.2f}x the time"
        print_row(program.stem, *(cell(run, expected, rakudo) for run in others), cost)
        all_right &= ours.output == wasm.output == expected
    return all_right


def lines(count: int, line: str) -> str:
    return "".join(line.format(this=index + 1, last=index) + "\n" for index in range(count))


def role_chain(count: int) -> str:
    chain = lines(count, "role R{this} does R{last} {{ method m{this} {{ {this} }} }}")
    return f"role R0 {{ }}\n{chain}class C does R{count} {{ }}\nsay C.m1"


def class_chain(count: int) -> str:
    chain = lines(count, "class C{this} is C{last} {{ has $.a{this}; method m {{ 1 + callsame }} }}")
    return f"class C0 {{ method m {{ 0 }} }}\n{chain}say C{count}.new.m"


def diamonds(count: int, kind: str, link: str) -> str:
    sides = f"{kind} L{{this}} {link} D{{last}} {{{{ }}}}; {kind} R{{this}} {link} D{{last}} {{{{ }}}}; "
    levels = lines(count, sides + f"{kind} D{{this}} {link} L{{this}} {link} R{{this}} {{{{ }}}}")
    return f"{kind} D0 {{ method m {{ 1 }} }}\n{levels}class C {link} D{count} {{ }}\nsay C.m, C ~~ Int"


def graph(count: int) -> str:
    return "role R { }\n" + lines(count, "class C{this} does R {{ }}")


def walk(count: int) -> str:
    return f'my $s = "é" ~ "a" x {count}; my $n; $n += $s.index($s.substr($_, 1), $_) for ^$s.chars; say $n'


def recursive(count: int) -> str:
    return f"""class N {{ has $.next; method Str {{ "x" ~ ($!next // "") }}; method Bool {{ !$!next }} }}
        my $n = N.new; $n = N.new(next => $n) for ^{count}; say (~$n).chars, ?$n"""


def generic_diamonds(count: int) -> str:
    level = """role L{this}[::T] does B{last}[T] {{ }}; role R{this}[::T] does B{last}[T] {{ }}
        role B{this}[::T] does L{this}[T] does R{this}[T] {{ }}"""
    return "role B0[::T] { }\n" + lines(count, level) + f"class C does B{count}[Int] {{ }}; say C ~~ B0[Int]"


def hashtable(count: int) -> str:
    return f"""(define h (make-eqv-hashtable))
        (do ((i 0 (+ i 1))) ((= i {count})) (hashtable-set! h i i)) (display (hashtable-size h))"""


def garbage(count: int) -> str:
    return f"""
        class Node is Exception {{ has $.next is rw }}
        role Marked {{ }}
        subset Checked where {{ my @a; @a.push: @a; True }}
        for (^{count}).map({{ Node.new but Marked }}) -> $node {{
            $node.next = gather {{ take {{ $node }} }};
            try $node.throw if $node.next[0] ~~ Checked;
        }}"""


@dataclass(frozen=True)
class Growth:
    name: str
    size: int
    program: Callable[[int], str]
    # How the job itself grows. In a chain or a lattice, each type lists all those above it.
    expected: str = "linear"
    subcommand: str = "run"


GROWTH = [
    Growth("Classes", 1000, lambda n: lines(n, "class C{this} {{ has $.a; method m {{ {this} }} }}")),
    Growth("Roles", 1000, lambda n: lines(n, "role R{this} {{ has $.a }}; class C{this} does R{this} {{ }}")),
    Growth("Chain of roles", 100, role_chain, "quadratic"),
    Growth("Chain of classes", 100, class_chain, "quadratic"),
    Growth("Stacked diamonds of roles", 20, lambda n: diamonds(n, "role", "does"), "quadratic"),
    Growth("Stacked diamonds of classes", 50, lambda n: diamonds(n, "class", "is"), "quadratic"),
    Growth("Source lines", 3000, lambda n: "my $x = 0;\n" + lines(n, "$x = $x + {this} * 2;")),
    Growth("Puns, traced", 1000, lambda n: f"role R[$n] {{ }}; for ^{n} {{ R[$_].new }}", subcommand="trace"),
    Growth("Graph nodes", 500, graph, subcommand="graph"),
    Growth(
        "Appending to a string", 20_000, lambda n: f'my $s = ""; $s ~= "line $_\\n" for ^{n}; say $s.chars'
    ),
    Growth("Walking a string that is not ASCII", 5000, walk),
    Growth("Mixins of values", 10_000, lambda n: f"my $n; for ^{n} {{ $n++ if 0 but True }}; say $n"),
    Growth("A recursive Str and Bool", 1000, recursive),
    Growth(
        "Multi candidates",
        300,
        lambda n: lines(n, "class C{this} {{ }}; multi f(C{this}) {{ 1 }}") + lines(n, "f(C{this});"),
    ),
    Growth(
        "Role candidates",
        300,
        lambda n: lines(n, "class C{this} {{ }}; role R[C{this}] {{ }}; class D{this} does R[C{this}] {{ }}"),
    ),
    Growth("Stacked diamonds of generic roles", 10, generic_diamonds, "quadratic"),
    Growth("Scheme hashtables", 2000, hashtable, subcommand="run --model scheme"),
    Growth("Cyclic garbage", 20_000, garbage, "linear, in flat memory"),
]


def count_instructions(command: list[str | Path]) -> int:
    """Unlike a time, this is the same on a busy machine."""
    counter = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
    done = subprocess.run([*counter, *command], capture_output=True, encoding="utf-8", check=False)
    return int(done.stderr.rpartition("Collected :")[2].split()[0])


def measure_source(command: list[str | Path], source: str) -> tuple[Measurement, int]:
    with tempfile.NamedTemporaryFile("w", suffix=".raku") as file:
        print(source, file=file, flush=True)
        return measure([*command, file.name]), count_instructions([*command, file.name, "--timeout=900"])


def factor(start: float, small: float, large: float) -> str:
    return f"{(large - start) / (small - start):.1f}x"


def grow(command: Path) -> bool:
    """Print what ten times the size costs beyond start-up, and say whether every run succeeded."""
    print_heading("What grows", "Size", "The job is", "Instructions", "Time", "Peak memory")
    all_right = True
    for growth in GROWTH:
        sizes = (1, growth.size, 10 * growth.size)
        runs = [measure_source([command, *growth.subcommand.split()], growth.program(size)) for size in sizes]
        start, small, large = (run for run, _ in runs)
        costs = ["fails", "", ""]
        if None in (start.output, small.output, large.output):
            all_right = False
        else:
            slower = factor(start.seconds, small.seconds, large.seconds)
            costs = [
                factor(*(instructions for _, instructions in runs)),
                f"{small.seconds * 1000:.0f} to {large.seconds * 1000:.0f} ms ({slower})",
                f"{small.megabytes:.0f} to {large.megabytes:.0f} MB",
            ]
        print_row(growth.name, f"{sizes[1]:,} to {sizes[2]:,}", growth.expected, *costs)
    return all_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True, help="a release build of quadrinity")
    parser.add_argument("--python", type=Path, required=True, help="a Python that has the package rakulang")
    parser.add_argument("table", choices=["speed", "growth"])
    arguments = parser.parse_args()
    is_right = (
        compare(arguments.command, arguments.python)
        if arguments.table == "speed"
        else grow(arguments.command)
    )
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
