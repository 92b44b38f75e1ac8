#!/usr/bin/env python3
"""Run the examples in Raku's documentation of objects, and compare each with the installed Rakudo.

An example counts if Rakudo runs it alone, without a warning, and prints the same thing twice.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ANSWERS = ROOT / "target" / "doc-examples.json"
LANGUAGE_PAGES = ["objects", "classtut", "typesystem", "mop", "traits"]
NOT_SUPPORTED = 4

EXAMPLE = re.compile(
    r"^=begin code[^\n]*\n(?:= [^\n]*\n)*(?P<delimited>.*?)^=end code"
    r"|^=for code[^\n]*\n(?:= [^\n]*\n)*(?P<paragraph>.*?)(?:\n\n|\Z)"
    r"|(?<=\n\n)(?P<indented>(?:    [^\n]*\n|\n(?=    ))+)",
    re.MULTILINE | re.DOTALL,
)


def examples(checkout: Path) -> Iterator[tuple[str, str]]:
    """Each example's place and text."""
    pages = [checkout / "doc" / "Language" / f"{name}.rakudoc" for name in LANGUAGE_PAGES]
    for page in pages + sorted((checkout / "doc" / "Type" / "Metamodel").glob("*.rakudoc")):
        text = page.read_text("utf-8")
        for found in EXAMPLE.finditer(text):
            line = text.count("\n", 0, found.start()) + 1
            yield f"{page.name}:{line}", textwrap.dedent(found[found.lastgroup or 0])


def run(command: list[str], program: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*command, "-"], input=program, capture_output=True, text=True, timeout=60, check=False
    )


def stable_output(program: str) -> str:
    """What Rakudo prints, or nothing if the example does not count."""
    first = run(["raku"], program)
    if first.returncode or first.stderr or not first.stdout:
        return ""
    return first.stdout if run(["raku"], program).stdout == first.stdout else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of Raku/doc")
    parser.add_argument("--command", default=str(ROOT / "target" / "debug" / "quadrinity"))
    arguments = parser.parse_args()

    answers: dict[str, str] = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}
    verdicts: Counter[str] = Counter()
    for place, program in examples(arguments.checkout):
        key = hashlib.sha256(program.encode()).hexdigest()
        if key not in answers:
            answers[key] = stable_output(program) if re.search(r"say|put|print|\bok\b", program) else ""
        if not answers[key]:
            continue
        ours = run([arguments.command, "run"], program)
        if ours.returncode == 0 and ours.stdout == answers[key]:
            verdicts["same"] += 1
            continue
        verdict = "not supported" if ours.returncode == NOT_SUPPORTED else "different"
        verdicts[verdict] += 1
        print(f"{place}: {verdict}\n{ours.stderr}", end="")
        if verdict == "different":
            print(f"Rakudo:\n{answers[key]}Quadrinity:\n{ours.stdout}")
    ANSWERS.write_text(json.dumps(answers))

    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in ("same", "not supported", "different")))
    return 1 if verdicts["different"] or not verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
