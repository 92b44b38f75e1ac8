#!/usr/bin/env python3
"""Open each distribution in a folder of checkouts, with the others as its dependencies.

Counts the modules that load and the test files that pass, and lists each failure that is not a refusal by name, a
missing dependency or a limit. No Rakudo is needed, so a module or a test that Rakudo fails too is listed as well.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

VERDICTS = {0: "pass", 3: "past a limit", 4: "refused"}


def judge(command: Path, libraries: list[Path], arguments: list[str], program: str = "") -> tuple[str, str]:
    includes = [word for library in libraries for word in ("-I", str(library))]
    done = subprocess.run(
        [command, "trace" if program else "run", *includes, *arguments],
        input=program,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=libraries[0].parent,
        check=False,
    )
    # A traced run reads on past a missing module, and so finds every syntax error.
    if program and any(
        it["kind"] == "syntax" for it in json.loads(done.stdout or "{}").get("diagnostics", [])
    ):
        return "do not parse", done.stderr
    if done.returncode == 1 and re.search(r"(?m)^error: Could not find ", done.stderr):
        return "lack a dependency", done.stderr
    return VERDICTS.get(done.returncode, "fail"), done.stderr


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder with a folder for each distribution")
    parser.add_argument("--command", type=Path, required=True, help="the quadrinity command")
    options = parser.parse_args()
    command = options.command.resolve()
    libraries = sorted(options.checkouts.resolve().glob("*/lib"))
    if not libraries:
        parser.error(f"no folder in {options.checkouts} has a lib folder")

    jobs: list[tuple[str, Path, Path, list[str], str]] = []
    for library in libraries:
        for file in sorted(path for path in library.rglob("*") if path.suffix in (".rakumod", ".pm6", ".pm")):
            name = "::".join(file.relative_to(library).with_suffix("").parts)
            jobs.append(("Modules", library, file, ["-"], f"need {name};"))
        for file in sorted(path for path in library.parent.glob("t/*") if path.suffix in (".rakutest", ".t")):
            jobs.append(("Test files", library, file, [str(file)], ""))

    verdicts = {"Modules": Counter[str](), "Test files": Counter[str]()}
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda job: judge(command, [job[1], *libraries], job[3], job[4]), jobs)
        for (sort, _, file, _, _), (verdict, report) in zip(jobs, results, strict=True):
            verdicts[sort][verdict] += 1
            if verdict in ("fail", "do not parse"):
                print(f"== {file.relative_to(options.checkouts.resolve())}: {verdict}\n{report[:600]}")
    for sort, counts in verdicts.items():
        print(f"{sort}:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 1 if any(counts["fail"] or counts["do not parse"] for counts in verdicts.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
