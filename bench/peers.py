"""nvcc and clang, run as someone who wanted warplint's answers would run them."""

import os
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpus import Corpus, Unit
from measure import Clock, Failure, Run, run


class Peers:
    def __init__(self, work: Path, arch: str, clang: str, jobs: int) -> None:
        nvcc = shutil.which("nvcc")
        if not nvcc:
            raise Failure("nvcc is not on PATH")
        self.toolkit = Path(nvcc).resolve().parents[1]
        self.arch, self.clang, self.jobs = arch, clang, jobs
        # clang 19's own CUDA header includes this one, which CUDA 13 no longer has.
        self.shims = work / "shims"
        self.shims.mkdir(exist_ok=True)
        (self.shims / "texture_fetch_functions.h").touch()

    def nvcc(self, root: Path, unit: Unit) -> Run:
        """Where a header is missing, the nearest folder that has it joins the unit's flags."""
        while True:
            command = ["nvcc", f"-arch={self.arch}", "-cubin", "-Xptxas", "-v", "-o", os.devnull]
            result = run([*command, *unit.flags, unit.path], root)
            missing = re.search(r"fatal error: ([^/].*): No such file", result.errors)
            folder = missing and nearest_holder(root, unit.path, missing[1])
            if not folder or f"-I{folder}" in unit.flags:
                return result
            unit.flags.append(f"-I{folder}")

    def clang_command(self, unit: Unit) -> list[str]:
        return [
            *[self.clang, "-x", "cuda", "-std=c++17", "-fsyntax-only", "--cuda-host-only"],
            *[
                f"--cuda-path={self.toolkit}",
                f"--cuda-gpu-arch={self.arch}",
                "-w",
                "-ferror-limit=0",
            ],
            *["-isystem", str(self.toolkit / "include/cccl"), "-idirafter", str(self.shims)],
            *[*unit.flags, str(unit.path)],
        ]

    def on_each(self, corpus: Corpus, action: Callable[[Unit], Run]) -> list[Run]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(action, corpus.units))

    def packed(self, runs: list[Run]) -> float:
        """The least time that the runs could take on the cores, which favours the peer."""
        seconds = [each.seconds for each in runs]
        return sum(seconds) if Clock.counts_cpu else max(sum(seconds) / self.jobs, *seconds)


def nearest_holder(root: Path, source: Path, header: str) -> Path | None:
    depth = len(Path(header).parts)
    holders = [
        path.parents[depth - 1]
        for path in sorted(root.rglob(Path(header).name))
        if path.parts[-depth:] == Path(header).parts
    ]
    holders.sort(key=lambda folder: -len(os.path.commonpath([folder, source])))
    return holders[0] if holders else None
