"""Time and memory of one command, with the workers that it waits for."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    status: int
    stdout: str
    stderr: str
    cpu: float
    wall: float
    peak_mib: float  # Of the largest single process.


def measure(command: Sequence[str | Path], cwd: Path, limit_s: int = 600) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        start = time.monotonic()
        process = subprocess.Popen(["timeout", str(limit_s), *command], cwd=cwd, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        cpu = usage.ru_utime + usage.ru_stime
        return Run(process.returncode, out.read(), err.read(), cpu, wall, usage.ru_maxrss / 1024)
