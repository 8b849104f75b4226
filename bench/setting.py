"""What the rows share: the inputs, the program, and the peers' times, each taken once."""

import argparse
import json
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


class Setting:
    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options, self.work = options, work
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
            *self.options.flags,
        ]

    def warplint(self, files: Corpus, command: str, *more: str, arch: str | None = None) -> Run:
        paths = [unit.path.relative_to(files.root) for unit in files.units]
        words = [self.options.program, command, *self.arguments(arch), *more, "--", *paths]
        return finished(run(words, files.root, XDG_CACHE_HOME=str(self.cache)), worst_status=1)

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
        source, copy = self.options.input, self.work / "project"
        if not source:
            return self.generated
        if not source.is_dir():
            return corpus.of_database(source.resolve(), copy, self.options.flags)
        corpus.copy_tree(source, copy)
        return corpus.of_folder(copy, self.options.flags)

    @cached_property
    def compiled(self) -> tuple[Corpus, list[Run]]:
        """The files that nvcc accepts, and its runs on them."""
        root, units = self.candidates.root, self.candidates.units
        tried = Corpus(root, corpus.spread(units, self.options.files or len(units)))
        runs = self.peers.on_each(tried, lambda unit: self.peers.nvcc(root, unit))
        accepted = Corpus(root, [unit for unit, each in zip(tried.units, runs) if each.status == 0])
        if not accepted.units:
            raise Failure("nvcc accepts none of the files; give it what it needs with --flags")
        self.remarks.append(
            f"nvcc accepts {len(accepted.units)} of the {len(tried.units)} files tried; "
            "only those are compared."
        )
        return accepted, [each for each in runs if each.status == 0]

    @cached_property
    def project(self) -> Corpus:
        files = self.compiled[0]
        # The tree's top is then the same for every row.
        finished(run(["git", "init", "-q"], files.root))
        return files

    @cached_property
    def sample(self) -> list[Unit]:
        """The files that are edited one at a time."""
        if self.options.input:
            return corpus.spread(self.project.units, self.options.sample)
        return self.project.units[: min(len(generate.KINDS), self.options.sample)]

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

    @cached_property
    def nvcc_sample_seconds(self) -> list[float]:
        root = self.project.root
        return [
            median_time(self.runs, lambda: finished(self.peers.nvcc(root, unit)))
            for unit in self.sample
        ]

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
