"""Builds Csmith programs with cc and with `ssalint asm --check-facts`, and compares what they print.

The folder keeps each program and its reference output, so a later run repeats only ssalint's part.
Limits are in CPU time, so a busy machine does not change the counts.
"""

import argparse
import itertools
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

SSALINT = str(Path(os.environ.get("SSALINT", "build/ssalint")).resolve())
INCLUDE = "-I/usr/include/csmith"
REFERENCE_SECONDS, CHECKED_SECONDS = 0.2, 60

# Csmith often writes a program that computes next to nothing.
LEAST_BYTES = 10_000

# A seed takes the options at its remainder.
OPTIONS = (
    "",
    "--max-funcs 4",
    "--max-funcs 3 --max-expr-complexity 4 --no-volatiles --inline-function",
    "--max-funcs 3 --no-volatiles --no-consts --max-pointer-depth 3 --max-array-dim 1",
)


def run(folder: Path, *command: str, seconds: float = 600) -> subprocess.CompletedProcess[str]:
    def limit() -> None:
        signal.setitimer(signal.ITIMER_PROF, seconds)

    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", preexec_fn=limit)


def make_reference(folder: Path, seed: int) -> str:
    """Returns the program's output, or why it is left out."""
    source = f"{seed}.c"
    run(folder, "csmith", "--seed", str(seed), *OPTIONS[seed % len(OPTIONS)].split(), "-o", source).check_returncode()
    if (folder / source).stat().st_size < LEAST_BYTES:
        return "left out: trivial"
    run(folder, "cc", "-w", INCLUDE, source, "-o", "reference").check_returncode()
    result = run(folder, "./reference", seconds=REFERENCE_SECONDS)
    if result.returncode == -signal.SIGPROF:
        return "left out: reference timed out"
    return result.stdout if result.returncode == 0 else "left out: reference failed"


def compare(folder: Path, seed: int) -> str:
    record = folder / f"{seed}.expected"
    if not record.exists():
        record.write_text(make_reference(folder, seed))
    expected = record.read_text()
    if expected.startswith("left out"):
        return expected
    for command in (
        (SSALINT, "asm", "--check-facts", f"{seed}.c", "-o", "checked.s", "--", INCLUDE),
        ("cc", "checked.s", "-o", "checked"),
        ("./checked",),
    ):
        result = run(folder, *command, seconds=CHECKED_SECONDS)
        if result.returncode != 0:
            break
    if result.returncode == 0 and result.stdout == expected:
        return "agree"
    message = (result.stderr or result.stdout).strip()
    print(f"{seed}.c: {command[0]} ended with {result.returncode}: {message}", flush=True)
    return "differ"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=2000, help="programs to compare (default: 2000)")
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    outcomes: Counter[str] = Counter()
    for seed in itertools.count(arguments.first_seed):
        outcomes[compare(arguments.folder, seed)] += 1
        is_done = outcomes["agree"] + outcomes["differ"] >= arguments.count
        if is_done or outcomes.total() % 100 == 0:
            print(f"seeds {arguments.first_seed} to {seed}: {dict(sorted(outcomes.items()))}", flush=True)
        if is_done:
            break
    return 1 if outcomes["differ"] else 0


if __name__ == "__main__":
    sys.exit(main())
