"""Time and memory of one command, with the workers that it waits for."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.02


@dataclass(frozen=True)
class Run:
    status: int
    stdout: str
    stderr: str
    cpu: float
    wall: float
    peak_mib: float  # Of all processes together. A page that several share counts for each.


def resident_bytes(process: int) -> int:
    """Returns what a process and its descendants have in memory, or 0 once it is gone."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(resident_bytes(int(child)) for child in children)


def sample_peak(process: int, has_ended: threading.Event) -> int:
    peak = 0
    while not has_ended.wait(SAMPLE_SECONDS):
        peak = max(peak, resident_bytes(process))
    return peak


def measure(command: Sequence[str | Path], cwd: Path, limit_s: int = 600) -> Run:
    with (
        tempfile.TemporaryFile("w+", errors="replace") as out,
        tempfile.TemporaryFile("w+", errors="replace") as err,
        ThreadPoolExecutor(1) as sampler,
    ):
        start, has_ended = time.monotonic(), threading.Event()
        process = subprocess.Popen(["timeout", str(limit_s), *command], cwd=cwd, stdout=out, stderr=err)
        sampled = sampler.submit(sample_peak, process.pid, has_ended)
        try:
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.monotonic() - start
        finally:
            has_ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        peak = max(sampled.result(), usage.ru_maxrss * 1024)
        return Run(process.returncode, out.read(), err.read(), usage.ru_utime + usage.ru_stime, wall, peak / 2**20)
