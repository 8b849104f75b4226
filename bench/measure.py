"""Timing commands, and the table that the times go into."""

import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """A measurement that would mean nothing."""


class Clock:
    """CPU time, of all the processes, holds up on a machine that others load."""

    counts_cpu = False

    @staticmethod
    def now(pids: Sequence[int]) -> float:
        if not Clock.counts_cpu:
            return time.perf_counter()
        seconds = 0.0
        for pid in pids:
            with contextlib.suppress(OSError):  # it was a run of git, and has ended
                # This is the id that clock_getcpuclockid() gives, which Python lacks.
                seconds += time.clock_gettime(~pid << 3 | 2)
        return seconds


@dataclass
class Run:
    seconds: float
    megabytes: float  # the peak of the process or of any one of its children
    status: int
    output: str
    errors: str


def run(command: Command, folder: Path, **variables: str) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        with tempfile.TemporaryFile("w+", errors="replace") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            seconds = usage.ru_utime + usage.ru_stime if Clock.counts_cpu else elapsed
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            return Run(
                seconds, usage.ru_maxrss / 1024, process.returncode, output.read(), errors.read()
            )


def finished(result: Run, worst_status: int = 0) -> Run:
    if not 0 <= result.status <= worst_status:
        raise Failure(f"exit status {result.status}: {(result.errors or result.output)[-600:]}")
    return result


def median_time(
    runs: int, action: Callable[[], Run], before: Callable[[], object] = lambda: None
) -> float:
    times = []
    for _ in range(runs):
        before()
        times.append(action().seconds)
    return statistics.median(times)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.1)}f} ms"


@dataclass
class Row:
    situation: str
    ours: str = ""
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


def speedup(
    situation: str, ours: float, peer: str, theirs: float, target: float | None = None
) -> Row:
    ratio = theirs / ours
    row = Row(situation, duration(ours), f"{peer}: {duration(theirs)}", f"{ratio:.1f}x faster")
    if target:
        row.target, row.met = f"{target:g}x", ratio >= target
    return row


def slowdown(
    situation: str, ours: float, peer: str, theirs: float, limit: float | None = None
) -> Row:
    ratio = ours / theirs
    row = Row(situation, duration(ours), f"{peer}: {duration(theirs)}", f"{ratio:.2f}x the time")
    if limit:
        row.target, row.met = f"at most {limit:g}x", ratio <= limit
    return row


HEAD = "| Situation | warplint | Beside | Result | Target | Met |\n|---|--:|---|--:|---|---|"


def markdown(row: Row) -> str:
    met = {None: "", True: "yes", False: "**no**"}[row.met]
    cells = [row.situation, row.ours, row.beside, row.result, row.target, met]
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"
