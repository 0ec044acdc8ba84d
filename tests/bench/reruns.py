#!/usr/bin/env python3
"""Measure what a second core and the cache save on real projects. The manifest is that of corpus.py.

An edit gives one function a side effect, so its summary changes. Files from all over the list are edited in turn.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from analyzers import SSALINT, export_project
from measure import Run, measure

FUNCTION_START = re.compile(rb"^\w[^=;#\n]*\)\s*\{\n", re.MULTILINE)


def edit_a_function(file: Path) -> bool:
    text = file.read_bytes()
    starts = [match.end() for match in FUNCTION_START.finditer(text)]
    if starts:
        at = starts[len(starts) // 2]
        file.write_bytes(text[:at] + b"{ static unsigned calls; calls++; }\n" + text[at:])
    return bool(starts)


def time_project(tree: Path, files: list[str], flags: list[str], repeats: int, edits: int) -> None:
    def lint(*options: str) -> Run:
        run = measure([SSALINT, "--cache-dir", tree / "cache", *options, *files, "--", *flags], tree)
        if run.status not in (0, 1):
            sys.exit(f"exit {run.status}: {run.stderr}")
        return run

    def lint_cold(jobs: int) -> Run:
        shutil.rmtree(tree / "cache", ignore_errors=True)
        return lint("-j", str(jobs))

    def show(name: str, run: Run) -> None:
        print(f"  {name:20}{run.wall * 1000:7.0f} ms ({run.wall / cold.wall:4.0%}), "
              f"CPU {run.cpu * 1000:6.0f} ms ({run.cpu / cold.cpu:4.0%}), {run.peak_mib:4.0f} MiB", flush=True)

    alone, cold = (min((lint_cold(jobs) for _ in range(repeats)), key=lambda run: run.wall) for jobs in (1, 2))
    show("cold, one job", alone)
    show("cold, two jobs", cold)
    show("warm", min((lint("-j", "2") for _ in range(repeats)), key=lambda run: run.wall))
    runs = {name: lint("-j", "2") for name in files[:: -(-len(files) // edits)] if edit_a_function(tree / name)}
    median = statistics.median_high(run.wall for run in runs.values())
    show(f"median of {len(runs)} edits", next(run for run in runs.values() if run.wall == median))
    worst = max(runs, key=lambda name: runs[name].wall)
    show(f"worst: {worst}", runs[worst])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--repos", type=Path, required=True, help="folder of git clones, each named owner+name")
    parser.add_argument("--only", default="", help="keep the projects whose line in the manifest holds this text")
    parser.add_argument("--repeats", type=int, default=3, help="take the quickest of so many cold and warm runs")
    parser.add_argument("--edits", type=int, default=40, help="edit at most so many files")
    args = parser.parse_args()
    for line in args.manifest.read_text().splitlines():
        if not line or args.only not in line:
            continue
        project = json.loads(line)
        with tempfile.TemporaryDirectory() as folder:
            files = export_project(args.repos, project, Path(folder))
            print(f"{project['repo']}: {len(files)} files")
            time_project(Path(folder), files, project["flags"], args.repeats, args.edits)


if __name__ == "__main__":
    main()
