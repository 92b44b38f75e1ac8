#!/usr/bin/env python3
"""Run the files in roast-files.txt from a checkout of Raku/roast, and count those that pass whole."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from outside import touches_outside

FILE_LIST = Path(__file__).with_name("roast-files.txt")
# One file loops for a long time.
SECONDS_PER_FILE = 600
VERDICTS = {0: "same", 3: "past a limit", 4: "refused"}


def files_in_scope() -> dict[str, int]:
    """Map each file to its number of top-level tests."""
    lines = FILE_LIST.read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {name: int(count) for name, count in rows}


def problem(command: Path, file: Path, count: int) -> str | None:
    """Say why the file does not pass whole, or return None if it does."""
    done = subprocess.run(
        [command, "run", "--timeout", str(SECONDS_PER_FILE), file],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    results = re.findall(r"^(?:not )?ok \d+.*", done.stdout, re.MULTILINE)
    passed = sum(line.startswith("ok") or " # TODO " in line for line in results)
    if done.returncode == 0 and passed == len(results) == count:
        return None
    return f"{passed} of {count} tests pass, exit status {done.returncode}\n{done.stderr}"


def survey(command: Path, checkout: Path, verbose: bool) -> int:
    """Run each file that stays inside itself and that Rakudo passes as it is written. Fail only on a crash."""

    def judge(file: Path) -> tuple[str, str]:
        done = subprocess.run(
            [command, "run", file], capture_output=True, stdin=subprocess.DEVNULL, check=False
        )
        failed = re.search(rb"^not ok (?!.* # TODO ).*", done.stdout, re.MULTILINE)
        report = done.stderr.decode(errors="replace")
        if done.returncode not in range(5):
            return "crashed", report
        return "wrong" if failed else VERDICTS.get(done.returncode, "wrong"), report

    # The suite also holds files that no implementation passes.
    listed = re.findall(r"(?m)^\S+\.t\b", (checkout / "spectest.data").read_text("utf-8"))
    paths = [checkout / name for name in listed if (checkout / name).exists()]
    texts = {file: file.read_text("utf-8", errors="replace") for file in paths}
    files = [
        file
        for file, text in texts.items()
        if not file.is_relative_to(checkout / "6.c") and "#?rakudo" not in text and not touches_outside(text)
    ]
    verdicts: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for file, (verdict, report) in zip(files, pool.map(judge, files), strict=True):
            verdicts[verdict] += 1
            if verdict != "same":
                print(f"== {file.relative_to(checkout)}: {verdict}\n{report if verbose else ''}", end="")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 1 if verdicts["crashed"] or not verdicts else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of https://github.com/Raku/roast")
    parser.add_argument("prefix", nargs="*", help="run only the files that start so, such as S14")
    parser.add_argument("--command", type=Path, required=True, help="the quadrinity command")
    parser.add_argument("-v", "--verbose", action="store_true", help="show what each failing file reports")
    parser.add_argument(
        "--all", action="store_true", help="survey all files that need no I/O, in scope or not"
    )
    options = parser.parse_args()
    if options.all:
        return survey(options.command, options.checkout, options.verbose)

    prefixes = tuple(options.prefix or [""])
    files = {name: count for name, count in files_in_scope().items() if name.startswith(prefixes)}
    if not files:
        parser.error(f"no file in {FILE_LIST.name} starts with {' or '.join(prefixes)}")
    if missing := [name for name in files if not (options.checkout / name).is_file()]:
        parser.error(f"{options.checkout} has no {missing[0]}; is it a checkout of roast?")

    failures = 0
    for name, count in files.items():
        if report := problem(options.command, options.checkout / name, count):
            failures += 1
            print(f"{name}: {report if options.verbose else report.splitlines()[0]}", flush=True)
    print(f"{len(files) - failures} of {len(files)} files pass whole")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
