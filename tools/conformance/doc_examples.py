#!/usr/bin/env python3
"""Run the examples in Raku's documentation, and compare each with the installed Rakudo.

An example counts if it touches nothing outside itself, and Rakudo runs it alone, without a warning, and prints
the same thing each time.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from outside import touches_outside

ROOT = Path(__file__).resolve().parents[2]
ANSWERS = ROOT / "target" / "doc-examples"
NEWER = Path(__file__).with_name("changed-since-2022.txt")
NOT_SUPPORTED = 4
# An example that prints a hash of two keys gives the same order this many times once in 32.
REPEATS = 6

EXAMPLE = re.compile(
    r"^=begin code[^\n]*\n(?:= [^\n]*\n)*(?P<delimited>.*?)^=end code"
    r"|^=for code[^\n]*\n(?:= [^\n]*\n)*(?P<paragraph>.*?)(?:\n\n|\Z)"
    r"|(?<=\n\n)(?P<indented>(?:    [^\n]*\n|\n(?=    ))+)",
    re.MULTILINE | re.DOTALL,
)


def examples(checkout: Path) -> Iterator[tuple[str, str]]:
    """Each example's place and text."""
    for page in sorted((checkout / "doc").rglob("*.rakudoc")):
        text = page.read_text("utf-8")
        for found in EXAMPLE.finditer(text):
            program = textwrap.dedent(found[found.lastgroup or 0])
            if re.search(r"\b(?:say|put|printf?|ok)\b", program) and not touches_outside(program):
                line = text.count("\n", 0, found.start()) + 1
                yield f"{page.relative_to(checkout / 'doc').with_suffix('')}:{line}", program


def run(command: list[str], program: str) -> tuple[int, str, str]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [*command, "-"],
                input=program,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=10,
                cwd=folder,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return -1, "", "no answer in 10 s\n"
    return done.returncode, done.stdout, done.stderr


def key_of(program: str) -> str:
    return hashlib.sha256(program.encode()).hexdigest()[:12]


def rakudo_output(program: str, times: int) -> str:
    """What Rakudo prints that many times running, or nothing if the example does not count."""
    cached = ANSWERS / key_of(program)
    outputs: list[str] = json.loads(cached.read_text()) if cached.exists() else []
    while len(outputs) < times and all(output and output == outputs[0] for output in outputs):
        status, output, errors = run(["raku"], program)
        outputs.append("" if status or errors else output)
        cached.write_text(json.dumps(outputs))
    return outputs[0] if len(set(outputs)) == 1 else ""


def judge(command: str, program: str, newer: set[str]) -> tuple[str, str]:
    """The verdict, and what to show for it."""
    if not rakudo_output(program, 1):
        return "", ""
    status, output, errors = run([command, "run"], program)
    if (status, output) == (0, rakudo_output(program, 1)):
        return "same", ""
    if status == NOT_SUPPORTED or "heap limit reached" in errors:
        return "refused", errors
    if not (expected := rakudo_output(program, REPEATS)):
        return "", ""
    if key_of(program) in newer:
        return "changed since", ""
    return "wrong", f"{key_of(program)}\n{program}\nRakudo:\n{expected}Quadrinity:\n{output}{errors}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of Raku/doc")
    parser.add_argument("--command", default=str(ROOT / "target" / "debug" / "quadrinity"))
    arguments = parser.parse_args()

    ANSWERS.mkdir(parents=True, exist_ok=True)
    newer = {line.split()[0] for line in NEWER.read_text("utf-8").splitlines() if not line.startswith("#")}
    found = list(examples(arguments.checkout))
    verdicts: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda example: judge(arguments.command, example[1], newer), found)
        for (place, _), (verdict, detail) in zip(found, results, strict=True):
            verdicts[verdict] += 1
            if detail:
                print(f"== {place}: {verdict}\n{detail}")

    del verdicts[""]
    print(
        ", ".join(
            f"{verdicts[verdict]} {verdict}" for verdict in ("same", "refused", "wrong", "changed since")
        )
    )
    return 1 if verdicts["wrong"] or not verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
