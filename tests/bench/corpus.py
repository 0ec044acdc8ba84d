#!/usr/bin/env python3
"""Measure time, memory and noise on mature projects, beside the cost of only parsing them.

The manifest has one JSON object a line: repo, commit, files (globs), optionally skip (globs),
and flags. Sources are only read and analysed.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import analyzers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--repos", type=Path, required=True, help="folder of git clones, each named owner+name")
    parser.add_argument("--tool", choices=analyzers.TOOLS, default="ssalint")
    parser.add_argument("--only", default="", help="keep the projects whose line in the manifest holds this text")
    parser.add_argument("--list", action="store_true", help="print every finding")
    parser.add_argument("--max-ratio", type=float, help="exit 1 above this CPU time over the parse time")
    parser.add_argument("--max-noise", type=float, help="exit 1 above this many findings in 10,000 lines")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    cpu = parse_cpu = 0.0
    for line in args.manifest.read_text().splitlines():
        if not line or args.only not in line:
            continue
        project = json.loads(line)
        with tempfile.TemporaryDirectory() as folder:
            tree = Path(folder)
            files = analyzers.export_project(args.repos, project, tree)
            lines = sum((tree / name).read_bytes().count(b"\n") for name in files)
            floor = analyzers.run("parse", files, project["flags"], tree)
            result = analyzers.run(args.tool, files, project["flags"], tree)
        defects = [f for f in result.findings if f.family not in analyzers.ADVISORY]
        for finding in result.findings if args.list else []:
            print(f"  {finding.file}:{finding.line}: {finding.message} [{finding.rule}]")
        for failure in result.failures[:10]:
            print(f"  failed: {failure}")
        print(f"{project['repo']}: {len(files)} files, {lines} lines, {result.cpu:.2f} s CPU "
              f"({result.cpu / floor.cpu:.1f}x parse), {result.peak_mib:.0f} MiB, {len(defects)} defects, "
              f"{len(result.findings) - len(defects)} advisories", flush=True)
        total.update(lines=lines, findings=len(result.findings), defects=len(defects), failures=len(result.failures))
        cpu += result.cpu
        parse_cpu += floor.cpu
    ratio, noise = cpu / parse_cpu, 10_000 * total["findings"] / total["lines"]
    print(f"{args.tool}: {total['lines']} lines in {cpu:.1f} s CPU, {ratio:.2f}x parse; "
          f"{noise:.1f} findings in 10,000 lines ({total['defects']} defects); {total['failures']} failures")
    bounds = ((ratio, args.max_ratio), (noise, args.max_noise))
    over = any(limit is not None and value > limit for value, limit in bounds)
    return 1 if over or total["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
