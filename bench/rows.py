"""The situations that are measured. Each function gives some rows of the table."""

import json
import os
import shlex
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

import corpus
import editor
import generate
from corpus import Corpus
from measure import Row, Run, duration, finished, median_time, run, slowdown, speedup
from setting import Setting

FIVE_TARGETS = "sm_75,sm_80,sm_86,sm_89,sm_90"
HOOK = Path(__file__).resolve().parents[1] / "scripts/hook"


def cold(s: Setting) -> Iterator[Row]:
    runs = []
    for _ in range(s.runs):
        s.empty_cache()
        runs.append(s.warplint(s.project, "check", "--format=json"))
    seconds = statistics.median(each.seconds for each in runs)
    yield speedup(
        f"Empty cache ({s.describe_coverage(runs[0])})", seconds, "nvcc", s.nvcc_seconds, 5
    )
    yield speedup("Empty cache", seconds, "clang", s.clang_seconds, 2)
    peak = max(each.megabytes for each in runs)
    yield Row(
        "Memory of the largest worker", f"{peak:.0f} MB", target="at most 500 MB", met=peak <= 500
    )


def warm_seconds(s: Setting, command: str, *more: str) -> float:
    s.warplint(s.project, command, *more)
    return median_time(s.runs, lambda: s.warplint(s.project, command, *more))


def unchanged(s: Setting) -> Iterator[Row]:
    yield speedup("Nothing changed", warm_seconds(s, "check"), "nvcc", s.nvcc_seconds, 200)

    def touch() -> None:
        for path in s.project.root.rglob("*.*"):
            os.utime(path)

    seconds = median_time(s.runs, lambda: s.warplint(s.project, "check"), touch)
    yield speedup("Nothing changed but every timestamp", seconds, "nvcc", s.nvcc_seconds)


def edited_seconds(s: Setting, files: Corpus, action: Callable[[], Run]) -> float:
    """The time of `action` on new texts of the files, with their headers cached."""
    for _ in range(2):
        files.edit()
        action()
    seconds = median_time(s.runs, action, files.edit)
    for unit in files.units:
        unit.restore()
    return seconds


def by_file(
    s: Setting,
    what: str,
    ours: list[float],
    peer: str,
    theirs: list[float],
    median: float,
    worst: float | None,
) -> Iterator[Row]:
    for unit, a, b in zip(s.sample, ours, theirs):
        yield speedup(f"{what}: `{unit.path.name}`", a, peer, b)
    ratios = [b / a for a, b in zip(ours, theirs)]
    for name, ratio, target in [
        ("median", statistics.median(ratios), median),
        ("worst", min(ratios), worst),
    ]:
        if target:
            yield Row(
                f"{what}, {name}", "", peer, f"{ratio:.1f}x faster", f"{target:g}x", ratio >= target
            )


def edit(s: Setting) -> Iterator[Row]:
    ours = [
        edited_seconds(s, one, lambda: s.warplint(one, "check")) for one in map(s.alone, s.sample)
    ]
    yield from by_file(s, "One edited file", ours, "nvcc", s.nvcc_sample_seconds, 10, 3)


def lsp(s: Setting) -> Iterator[Row]:
    ours, hovers = [], []
    for unit in s.sample:
        with s.editing(unit) as client:
            ours.append(s.edit_seconds(client))
            hovers.append(client.hover())
    yield from by_file(s, "Edit to diagnostics", ours, "clangd", s.clangd_sample_seconds, 2, None)
    yield Row("Hover, median", duration(statistics.median(hovers)))


def growth(s: Setting) -> Iterator[Row]:
    edits = s.scaled(1000)
    server, workers = [], []
    with s.editing(s.sample[0]) as client:
        for count in (s.scaled(100), edits):
            for _ in range(count):
                client.edit()
            server.append(editor.resident_megabytes(client.pid))
            workers.append(sum(map(editor.resident_megabytes, editor.children(client.pid))))
    for name, (before, after) in [("Server", server), ("Its workers", workers)]:
        situation = f"{name} after {edits} more edits"
        # The allowance is for the allocator's noise.
        yield Row(
            situation,
            f"{after:.1f} MB",
            f"before: {before:.1f} MB",
            f"{after - before:+.1f} MB",
            "at most +2 MB",
            after - before <= 2,
        )


def targets(s: Setting) -> Iterator[Row]:
    files = s.generated
    five, one = (
        median_time(s.runs, lambda: s.warplint(files, "check", arch=arch), s.empty_cache)
        for arch in (FIVE_TARGETS, None)
    )
    yield slowdown("Five targets, generated files, empty cache", five, "one target", one, 1.2)
    five, one = (
        edited_seconds(s, files, lambda: s.warplint(files, "check", arch=arch))
        for arch in (FIVE_TARGETS, None)
    )
    yield slowdown("Five targets, generated files, all edited", five, "one target", one, 1.2)


def scaling(s: Setting) -> Iterator[Row]:
    """Headers are cached, since their fixed cost would hide the growth."""
    shapes: dict[str, tuple[int, Callable[[int], list[str]]]] = {
        "files": (30, lambda count: [generate.kernels(4, f"file{i}") for i in range(count)]),
        "kernels": (100, lambda count: [generate.kernels(count)]),
        "instantiations": (100, lambda count: [generate.instantiations(count)]),
        "call depth": (10, lambda count: [generate.call_depth(count)]),
    }

    def measure(name: str, count: int) -> tuple[float, str]:
        root = s.work / f"{name}-{count}"
        root.mkdir(exist_ok=True)
        for i, text in enumerate(shapes[name][1](count)):
            (root / f"{i}.cu").write_text(text)
        files = corpus.of_folder(root)
        coverage = s.describe_coverage(s.warplint(files, "check", "--format=json"))
        return edited_seconds(s, files, lambda: s.warplint(files, "check")), coverage

    for name, (usual, _) in shapes.items():
        count = s.scaled(usual)
        (small, _), (large, coverage) = measure(name, count), measure(name, 10 * count)
        yield slowdown(
            f"Ten times the {name}: {10 * count} ({coverage})", large, str(count), small, 12
        )


def commit(s: Setting) -> None:
    git = [
        "git",
        "-c",
        "user.name=bench",
        "-c",
        "user.email=bench@localhost",
        "-c",
        "commit.gpgsign=false",
    ]
    finished(run([*git, "add", "--all", "--force"], s.project.root))
    finished(
        run(
            [*git, "commit", "--quiet", "--no-verify", "--allow-empty", "-m", "base"],
            s.project.root,
        )
    )


def commands(s: Setting) -> Iterator[Row]:
    check = warm_seconds(s, "check")
    yield slowdown("`report`, nothing changed", warm_seconds(s, "report"), "check", check)
    baseline = s.work / "baseline.json"
    s.warplint(s.project, "check", f"--write-baseline={baseline}")
    yield slowdown(
        "`--baseline`, nothing changed",
        warm_seconds(s, "check", f"--baseline={baseline}"),
        "check",
        check,
    )

    commit(s)
    one = s.alone(s.sample[0])
    since = edited_seconds(s, one, lambda: s.warplint(s.project, "check", "--since=HEAD"))
    plain = edited_seconds(s, one, lambda: s.warplint(s.project, "check"))
    yield slowdown("`--since`, the whole project with one file edited", since, "check", plain)


def hook(s: Setting) -> Iterator[Row]:
    one = s.alone(s.sample[0])
    name = str(one.units[0].path.relative_to(one.root))
    entry = [str(HOOK), *s.arguments()]
    stanza = {
        "id": "warplint",
        "name": "warplint",
        "language": "system",
        "entry": shlex.join(entry),
    }
    configuration = s.work / "pre-commit.yaml"
    configuration.write_text(json.dumps({"repos": [{"repo": "local", "hooks": [stanza]}]}))
    variables = {
        "XDG_CACHE_HOME": str(s.cache),
        "PATH": f"{s.options.program.parent}:{os.environ['PATH']}",
    }

    check = edited_seconds(s, one, lambda: s.warplint(one, "check"))
    for situation, command in [
        ("The hook's script, one edited file", [*entry, name]),
        (
            "The same through pre-commit",
            ["pre-commit", "run", f"--config={configuration}", "--files", name],
        ),
    ]:
        seconds = edited_seconds(
            s, one, lambda: finished(run(command, one.root, **variables), worst_status=1)
        )
        yield slowdown(situation, seconds, "check", check)


def same(s: Setting) -> Iterator[Row]:
    s.empty_cache()
    ways: list[list[str]] = [[], [], ["--no-cache", "-j1"]]
    outputs = {
        s.warplint(s.project, "check", "--format=json", "--advice", *way).output for way in ways
    }
    situation = "Findings with an empty cache, a full one, and none on one worker"
    yield Row(
        situation,
        result="same" if len(outputs) == 1 else "differ",
        target="same",
        met=len(outputs) == 1,
    )


ROWS = {
    each.__name__: each
    for each in [cold, unchanged, edit, lsp, growth, targets, scaling, commands, hook, same]
}
