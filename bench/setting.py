"""What the rows share: the inputs, the program, and the peers' times, each taken once."""

import argparse
import json
import shlex
import shutil
import statistics
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path

import corpus
import editor
import generate
from corpus import Corpus, Unit
from measure import Failure, Run, finished, median_time, run
from peers import Peers
from projects import Project

# nvcc is run again for a median only on files that take less.
QUICK_SECONDS = 2


class Setting:
    def __init__(
        self, options: argparse.Namespace, work: Path, source: Path | None, plan: Project
    ) -> None:
        """Without a `source`, the project is generated."""
        self.options, self.work, self.source, self.plan = options, work, source, plan
        self.flags = shlex.split(plan.flags)
        self.runs: int = options.runs
        self.cache = work / "cache"
        self.use_toolkit = True
        self.remarks: list[str] = []

    def scaled(self, count: int) -> int:
        return max(1, round(count * float(self.options.scale)))

    def arguments(self, arch: str | None = None) -> list[str]:
        toolkit = [] if self.use_toolkit else ["--no-toolkit"]
        return [
            f"--arch={arch or self.options.arch}",
            f"-j{self.options.jobs}",
            *toolkit,
            *self.flags,
        ]

    def warplint(
        self, files: Corpus, command: str, *more: str, arch: str | None = None, debug: str = ""
    ) -> Run:
        paths = [unit.path.relative_to(files.root) for unit in files.units]
        words = [self.options.program, command, *self.arguments(arch), *more, "--", *paths]
        result = run(words, files.root, XDG_CACHE_HOME=str(self.cache), G_MESSAGES_DEBUG=debug)
        return finished(result, worst_status=1)

    def editing(self, unit: Unit) -> AbstractContextManager[editor.Editor]:
        command = [self.options.program, "lsp", *self.arguments()]
        root = self.project.root
        return editor.editing(
            command, root, unit.path, editor.has_fault, XDG_CACHE_HOME=str(self.cache)
        )

    def empty_cache(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)

    def alone(self, unit: Unit) -> Corpus:
        return Corpus(self.project.root, [unit])

    @cached_property
    def generated(self) -> Corpus:
        root = self.work / "generated"
        generate.write_project(root, max(self.scaled(50), len(generate.KINDS)), self.scaled(1000))
        return corpus.of_folder(root)

    @cached_property
    def peers(self) -> Peers:
        return Peers(self.work, self.options.arch, self.options.clang, self.options.jobs)

    @cached_property
    def candidates(self) -> Corpus:
        """The files to try, in a checkout of their own."""
        source, copy = self.source, self.work / "project"
        flags = [*self.flags, *shlex.split(self.plan.peer_flags)]
        if not source:
            files = self.generated
        elif not source.is_dir():
            files = corpus.of_database(source.resolve(), copy, flags)
        else:
            corpus.copy_tree(source, copy)
            for folder, name in self.plan.submodules.items():
                corpus.copy_tree(source.parent / name.replace("/", "+"), copy / folder)
            files = corpus.of_folder(copy, flags, self.plan.pattern)
        # The tree's top is then the same for every row.
        finished(run(["git", "init", "-q"], files.root))
        chosen = corpus.spread(files.units, self.plan.files or len(files.units))
        named = [unit for unit in files.units if unit.path.name in self.plan.edited]
        return Corpus(files.root, chosen + [unit for unit in named if unit not in chosen])

    @cached_property
    def compiled(self) -> tuple[Corpus, list[Run]]:
        """The files that nvcc accepts, and its runs on them."""
        tried, root = self.candidates, self.candidates.root
        runs = self.peers.on_each(tried, lambda unit: self.peers.nvcc(root, unit))
        accepted = Corpus(root, [unit for unit, each in zip(tried.units, runs) if each.status == 0])
        if not accepted.units:
            raise Failure("nvcc accepts none of the files; give it what it needs with --flags")
        self.remarks.append(
            f"nvcc accepts {len(accepted.units)} of the {len(tried.units)} files tried; "
            "only those are compared."
        )
        return accepted, [each for each in runs if each.status == 0]

    @property
    def project(self) -> Corpus:
        return self.compiled[0]

    @cached_property
    def sample(self) -> list[Unit]:
        """The files that are edited one at a time."""
        units = self.project.units
        if not self.source:
            return units[: min(len(generate.KINDS), self.plan.sample)]
        named = [unit for unit in units if unit.path.name in self.plan.edited]
        launches = json.loads(self.warplint(self.project, "report", "--format=json").output)
        launching = {self.project.root / row["unit"] for row in launches["launches"]}
        others = [unit for unit in units if unit.path in launching and unit not in named]
        return corpus.spread(others or units, self.plan.sample) + named

    @property
    def nvcc_seconds(self) -> float:
        return self.peers.packed(self.compiled[1])

    @cached_property
    def clang_seconds(self) -> float:
        root = self.project.root
        runs = self.peers.on_each(
            self.project, lambda unit: run(self.peers.clang_command(unit), root)
        )
        fatal = sum("fatal error" in each.errors for each in runs)
        failed = sum(each.status != 0 for each in runs)
        self.remarks.append(
            f"clang reports errors in {failed} of them, and gives up early on {fatal}."
        )
        return self.peers.packed(runs)

    def nvcc_seconds_on(self, unit: Unit) -> float:
        seconds = self.compiled[1][self.project.units.index(unit)].seconds
        if seconds >= QUICK_SECONDS:
            return seconds
        return median_time(self.runs, lambda: finished(self.peers.nvcc(self.project.root, unit)))

    @cached_property
    def clangd_sample_seconds(self) -> list[float]:
        root = self.project.root
        corpus.write_database(
            self.work, root, {unit.path: self.peers.clang_command(unit) for unit in self.sample}
        )
        command = [
            self.options.clangd,
            f"--compile-commands-dir={self.work}",
            "--background-index=false",
            "--clang-tidy=false",
        ]
        times = []
        for unit in self.sample:
            with editor.editing(command, root, unit.path, editor.has_version) as client:
                times.append(self.edit_seconds(client))
        return times

    def edit_seconds(self, client: editor.Editor) -> float:
        client.edit()
        return statistics.median(client.edit() for _ in range(self.runs))

    def describe_coverage(self, result: Run) -> str:
        """From a check in JSON. It shows that no speed came from analysing less."""
        summary = json.loads(result.output)["summary"]
        return (
            f"{summary['files']} files, {summary['launches']} launches, "
            f"{summary['not_analysed']} not analysed"
        )
