#!/usr/bin/env python3
"""Score an analyzer on twin cases: one program with a defect, and the same program mended.

A case is one .c file. Its first line is `// check: NAME`, or `// check: none` for correct code
that must raise no alarm. A line ending in `//bug` is only in the defective twin, one ending in
`//ok` only in the mended twin. `// file: NAME` starts another file; `// file: driver.c` holds a
main() that triggers the defect, which analyzers never see. A pair is solved when the defective
twin gets a finding of the check's family and the mended twin gets no alarm.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import analyzers

FLAGS = ["-std=gnu17"]


def check_of(case: Path) -> str:
    return case.read_text().splitlines()[0].removeprefix("// check:").strip()


def write_twin(case: Path, twin: str, into: Path) -> list[str]:
    """Write one twin's files; return the sources that an analyzer is given."""
    files: dict[str, list[str]] = {"case.c": []}
    lines = files["case.c"]
    for line in case.read_text().splitlines()[1:]:
        if start := re.fullmatch(r"// file: (\S+)", line):
            lines = files.setdefault(start[1], [])
        elif marked := re.fullmatch(r"(.*?)\s*//(bug|ok)", line):
            lines += [marked[1]] if marked[2] == twin else []
        else:
            lines.append(line)
    into.mkdir(parents=True, exist_ok=True)
    files = {name: body for name, body in files.items() if any(body)}
    for name, body in files.items():
        (into / name).write_text("\n".join(body) + "\n")
    return [name for name in files if name.endswith(".c") and name != "driver.c"]


def analyse(tool: str, case: Path, twin: str) -> analyzers.Result:
    with tempfile.TemporaryDirectory() as folder:
        return analyzers.run(tool, write_twin(case, twin, Path(folder)), FLAGS, Path(folder), limit_s=60)


def score(tool: str, case: Path) -> tuple[bool, list[str]]:
    """Whether the defect was found, and the alarms on the correct twin."""
    family = analyzers.FAMILY.get(check_of(case))
    mended = analyse(tool, case, "ok")
    alarms = mended.failures + [f"{f.file}:{f.line} {f.rule}" for f in mended.findings
                                if f.family == family or f.family not in analyzers.ADVISORY]
    found = family is None or any(f.family == family for f in analyse(tool, case, "bug").findings)
    return found, alarms


def faults_when_run(case: Path, twin: str) -> bool:
    sanitizers = "memory" if analyzers.FAMILY.get(check_of(case)) == "uninit" else "address,undefined"
    with tempfile.TemporaryDirectory() as folder:
        sources = write_twin(case, twin, Path(folder))
        subprocess.run(["clang-19", *FLAGS, "-w", "-g", f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all",
                        *sources, "driver.c", "-lm", "-lpthread"], cwd=folder, check=True)
        env = dict(os.environ, ASAN_OPTIONS="detect_stack_use_after_return=1:allocator_may_return_null=1",
                   LSAN_OPTIONS="use_stacks=0:use_registers=0")  # A stale stack slot must not hide a leak.
        return subprocess.run(["timeout", "5", "./a.out"], cwd=folder, env=env, capture_output=True).returncode != 0


def confirm(cases: list[Path]) -> int:
    """Check the labels themselves: under sanitizers the defective twin faults and the mended one does not."""
    runnable = [case for case in cases if "// file: driver.c" in case.read_text()]
    wrong = [case for case in runnable
             if faults_when_run(case, "ok") or (check_of(case) != "none" and not faults_when_run(case, "bug"))]
    for case in wrong:
        print(f"label not confirmed: {case.name}")
    print(f"{len(runnable) - len(wrong)} of {len(runnable)} labels confirmed by running; "
          f"{len(cases) - len(runnable)} cases have no driver")
    return 1 if wrong else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, help="case files, or folders of them")
    parser.add_argument("--tool", choices=analyzers.TOOLS[:-1], default="ssalint")
    parser.add_argument("--confirm", action="store_true", help="run the drivers under sanitizers instead")
    parser.add_argument("--write", type=Path, metavar="DIR", help="write the twins under DIR instead")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="exit 1 below this share solved")
    args = parser.parse_args()
    cases = [case for path in args.paths for case in (sorted(path.rglob("*.c")) if path.is_dir() else [path])]
    if args.confirm:
        return confirm(cases)
    if args.write:
        for case in cases:
            for twin in ("bug", "ok"):
                write_twin(case, twin, args.write / case.stem / twin)
        return 0

    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for case, (found, alarms) in zip(cases, pool.map(lambda case: score(args.tool, case), cases)):
            is_pair = check_of(case) != "none"
            tally += Counter(pairs=is_pair, found=is_pair and found, alarmed=bool(alarms), solved=found and not alarms)
            if not found:
                print(f"missed       {case.name}")
            if alarms:
                print(f"false alarm  {case.name}: {alarms[0]}")
    share = 100 * tally["solved"] / len(cases)
    print(f"{args.tool}: solved {tally['solved']} of {len(cases)} ({share:.0f}%); "
          f"found {tally['found']} of {tally['pairs']} defects; false alarms on {tally['alarmed']} cases")
    return 0 if share >= args.need else 1


if __name__ == "__main__":
    sys.exit(main())
