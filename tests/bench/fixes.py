#!/usr/bin/env python3
"""Score an analyzer on real bugs: would it have caught what a later commit fixed?

The manifest has one JSON object a line: repo, commit (the fix), file, function, check, flags,
before and after (the function's first and last line on each side of the fix), and optionally
`with` (other sources that hold part of the bug). A bug is caught when the function has more
findings of the check's family before the fix than after it. Sources are only read and analysed.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import analyzers


def findings_in(tool: str, bug: dict[str, Any], side: str, repos: Path) -> list[analyzers.Finding]:
    with tempfile.TemporaryDirectory() as folder:
        analyzers.export(repos, bug["repo"], bug["commit"] + ("^" if side == "before" else ""), Path(folder))
        others = bug.get("with", []) if tool in ("ssalint", "cppcheck", "parse") else []
        result = analyzers.run(tool, [bug["file"], *others], bug["flags"], Path(folder), limit_s=120)
    for failure in result.failures[:1]:
        print(f"  failed ({side}): {failure}")
    first, last = bug[side]
    return [f for f in result.findings
            if f.file == bug["file"] and first <= f.line <= last and f.family == analyzers.FAMILY[bug["check"]]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--repos", type=Path, required=True, help="folder of git clones, each named owner+name")
    parser.add_argument("--tool", choices=analyzers.TOOLS, default="ssalint")
    parser.add_argument("--only", default="", help="keep the bugs whose line in the manifest holds this text")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="exit 1 below this share caught")
    args = parser.parse_args()
    bugs = [json.loads(line) for line in args.manifest.read_text().splitlines() if line and args.only in line]
    caught = 0
    for bug in bugs:
        before = findings_in(args.tool, bug, "before", args.repos)
        needs_after = bool(before) or args.tool == "parse"
        hit = needs_after and len(before) > len(findings_in(args.tool, bug, "after", args.repos))
        caught += hit
        print(f"{'caught' if hit else 'missed'}  {bug['repo']} {bug['commit'][:10]} {bug['function']} {bug['check']}",
              flush=True)
    share = 100 * caught / len(bugs)
    print(f"{args.tool}: caught {caught} of {len(bugs)} real bugs ({share:.0f}%)")
    return 0 if share >= args.need else 1


if __name__ == "__main__":
    sys.exit(main())
