"""The situations that are measured. Each function gives some rows of the table."""

import json
import os
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import corpus
import editor
import edits
import generate
from corpus import Corpus, Unit
from edits import Edit
from measure import Row, Run, duration, finished, median_time, run, slowdown, speedup
from setting import Setting

FIVE_TARGETS = "sm_75,sm_80,sm_86,sm_89,sm_90"
HOOK = Path(__file__).resolve().parents[1] / "scripts/hook"
# A run that takes longer is not repeated for a median.
LONG_SECONDS = 5


def median_run(s: Setting, action: Callable[[], Run], before: Callable[[], object]) -> Run:
    runs: list[Run] = []
    while len(runs) < s.runs and not (runs and runs[0].seconds > LONG_SECONDS):
        before()
        runs.append(action())
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]


def cold(s: Setting) -> Iterator[Row]:
    ours = median_run(s, lambda: s.warplint(s.project, "check", "--format=json"), s.empty_cache)
    situation = f"Empty cache ({s.describe_coverage(ours)})"
    yield speedup(situation, ours.seconds, "nvcc", s.nvcc_seconds, s.plan.cold_target)
    theirs = max(each.megabytes for each in s.compiled[1])
    yield Row(
        "Memory of the largest worker",
        f"{ours.megabytes:.0f} MB",
        f"nvcc: {theirs:.0f} MB",
        target="500 MB, or nvcc's",
        met=ours.megabytes <= max(500, theirs),
    )


def clang(s: Setting) -> Iterator[Row]:
    ours = median_run(s, lambda: s.warplint(s.project, "check"), s.empty_cache)
    yield speedup("Empty cache", ours.seconds, "clang", s.clang_seconds)


def share(s: Setting) -> Iterator[Row]:
    """The program's own timers tell the CPU time of the rules that question a launch's kernel.

    The advice on sizes runs among them. It is shown apart, and is in neither side of the ratio.
    """
    s.empty_cache()
    log = s.warplint(s.candidates, "check", debug="warplint-time").errors
    rules, advice, jobs = (
        sum(map(int, re.findall(rf"^warplint-time: {stage} (\d+) us$", log, re.MULTILINE))) / 1e6
        for stage in ("launch-rules", "size-advice", "job")
    )
    added = (rules - advice) / (jobs - rules)
    yield Row(
        f"Running kernels under their launches, empty cache ({len(s.candidates.units)} files)",
        duration(rules - advice),
        f"all else: {duration(jobs - rules)}",
        f"{added:+.0%}",
        "at most +25%",
        added <= 0.25,
    )
    advised = advice / (jobs - rules)
    yield Row("Advice on sizes, in that run", duration(advice), result=f"{advised:+.0%}")


def warm_seconds(s: Setting, command: str, *more: str) -> float:
    s.warplint(s.project, command, *more)
    return median_time(s.runs, lambda: s.warplint(s.project, command, *more))


def unchanged(s: Setting) -> Iterator[Row]:
    yield speedup("Nothing changed", warm_seconds(s, "check"), "nvcc", s.nvcc_seconds, 1000)
    for words in (["report"], ["limits"], ["check", "--advice"]):
        # Each run must be the first of its kind, since a later one would gain from it.
        seconds = s.warplint(s.project, *words).seconds
        yield speedup(f"`{words[-1]}` after `check`", seconds, "nvcc", s.nvcc_seconds, 1000)

    def touch() -> None:
        for path in s.project.root.rglob("*.*"):
            os.utime(path)

    seconds = median_time(s.runs, lambda: s.warplint(s.project, "check"), touch)
    yield speedup("Nothing changed but every timestamp", seconds, "nvcc", s.nvcc_seconds)


def edited_seconds(s: Setting, changes: Sequence[Edit], action: Callable[[], Run]) -> float:
    """The time of `action` on new texts of the files, with their headers cached."""

    def apply() -> None:
        for change in changes:
            change.apply()

    apply()
    # A project's headers may be precompiled only when they are met again.
    if action().seconds < LONG_SECONDS:
        apply()
        action()
    seconds = median_run(s, action, apply).seconds
    for change in changes:
        change.undo()
    return seconds


def appended_to(files: Corpus) -> list[Edit]:
    return [edits.appended_kernel(unit.path) for unit in files.units]


def summary(
    what: str, peer: str, ratios: list[float], median: float, worst: float | None = None
) -> Iterator[Row]:
    for name, ratio, target in [
        ("median", statistics.median(ratios), median),
        ("worst", min(ratios), worst),
    ]:
        if target:
            yield Row(
                f"{what}, {name}", "", peer, f"{ratio:.1f}x faster", f"{target:g}x", ratio >= target
            )


def edits_of(s: Setting, unit: Unit) -> dict[str, Edit]:
    report = json.loads(s.warplint(s.alone(unit), "report", "--format=json").output)
    changes = {
        "A kernel appended": edits.appended_kernel(unit.path),
        "A line in a kernel": edits.inside_kernel(s.project.root, unit.path, report),
        "A line in a launcher": edits.inside_launcher(s.project.root, unit.path, report),
    }
    return {kind: change for kind, change in changes.items() if change}


def edit(s: Setting) -> Iterator[Row]:
    ratios = []
    for unit in s.sample:
        theirs = s.nvcc_seconds_on(unit)
        for kind, change in edits_of(s, unit).items():
            ours = edited_seconds(s, [change], lambda: s.warplint(s.alone(unit), "check"))
            ratios.append(theirs / ours)
            where = "" if change.path == unit.path else f", in `{change.path.name}`"
            yield speedup(f"{kind}: `{unit.path.name}`{where}", ours, "nvcc", theirs)
    yield from summary("One edited file", "nvcc", ratios, 15, 4)


def lsp(s: Setting) -> Iterator[Row]:
    ours, hovers = [], []
    for unit in s.sample:
        with s.editing(unit) as client:
            ours.append(s.edit_seconds(client))
            hovers.append(client.hover())
    for unit, a, b in zip(s.sample, ours, s.clangd_sample_seconds):
        yield speedup(f"Edit to diagnostics: `{unit.path.name}`", a, "clangd", b)
    ratios = [b / a for a, b in zip(ours, s.clangd_sample_seconds)]
    yield from summary("Edit to diagnostics", "clangd", ratios, 2)
    yield Row("Hover, median", duration(statistics.median(hovers)))


def growth(s: Setting) -> Iterator[Row]:
    more = s.scaled(1000)
    server, workers = [], []
    with s.editing(s.sample[0]) as client:
        for count in (s.scaled(100), more):
            for _ in range(count):
                client.edit()
            server.append(editor.resident_megabytes(client.pid))
            workers.append(sum(map(editor.resident_megabytes, editor.children(client.pid))))
    for name, (before, after) in [("Server", server), ("Its workers", workers)]:
        situation = f"{name} after {more} more edits"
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

    def after_edits(arch: str | None) -> float:
        # Both sides start from a cache that their own run on the unedited files left.
        s.empty_cache()
        s.warplint(files, "check", arch=arch)
        return edited_seconds(s, appended_to(files), lambda: s.warplint(files, "check", arch=arch))

    five, one = after_edits(FIVE_TARGETS), after_edits(None)
    yield slowdown("Five targets, generated files, all edited", five, "one target", one, 1.2)


def scaling(s: Setting) -> Iterator[Row]:
    """Headers are cached, since their fixed cost would hide the growth."""
    shapes: dict[str, tuple[int, Callable[[int], list[str]]]] = {
        "files": (30, lambda count: [generate.kernels(4, f"file{i}") for i in range(count)]),
        "kernels": (100, lambda count: [generate.kernels(count)]),
        "instantiations": (100, lambda count: [generate.instantiations(count)]),
        "call depth": (10, lambda count: [generate.call_depth(count)]),
        "call levels that launch": (30, lambda count: [generate.launch_at_every_level(count)]),
        "early returns": (50, lambda count: [generate.early_returns(count)]),
        "opt-in fixes": (50, lambda count: [generate.missing_opt_ins(count)]),
    }

    def measure(name: str, count: int) -> tuple[float, str]:
        root = s.work / f"{name}-{count}"
        root.mkdir(exist_ok=True)
        for i, text in enumerate(shapes[name][1](count)):
            (root / f"{i}.cu").write_text(text)
        files = corpus.of_folder(root)
        coverage = s.describe_coverage(s.warplint(files, "check", "--format=json"))
        more = ["--diff", "--unsafe-fixes"] if name.endswith("fixes") else []
        changes = appended_to(files)
        return edited_seconds(s, changes, lambda: s.warplint(files, "check", *more)), coverage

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
    baseline = s.work / "baseline.json"
    s.warplint(s.project, "check", f"--write-baseline={baseline}")
    yield slowdown(
        "`--baseline`, nothing changed",
        warm_seconds(s, "check", f"--baseline={baseline}"),
        "check",
        check,
    )

    commit(s)
    one = appended_to(s.alone(s.sample[0]))
    since = edited_seconds(s, one, lambda: s.warplint(s.project, "check", "--since=HEAD"))
    plain = edited_seconds(s, one, lambda: s.warplint(s.project, "check"))
    yield slowdown("`--since`, the whole project with one file edited", since, "check", plain)


def hook(s: Setting) -> Iterator[Row]:
    """A commit adds a comment atop a file. pre-commit's own start, about 150 ms, is not counted."""
    root = s.project.root
    variables = {
        "XDG_CACHE_HOME": str(s.cache),
        "PATH": f"{s.options.program.parent}:{os.environ['PATH']}",
    }
    times = []
    for unit in s.sample:
        command = [str(HOOK), "--affected", *s.arguments(), str(unit.path.relative_to(root))]
        comment = edits.opening_comment(unit.path)
        times.append(
            edited_seconds(
                s, [comment], lambda: finished(run(command, root, **variables), worst_status=1)
            )
        )
    for name, seconds in [("median", statistics.median(times)), ("worst", max(times))]:
        situation = f"The hook on a commit that changes no launch's values, {name}"
        yield Row(situation, duration(seconds), target="100 ms", met=seconds < 0.1)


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
    for each in [
        *[cold, clang, unchanged, edit, hook, lsp, commands, same, share],
        *[growth, targets, scaling],
    ]
}
