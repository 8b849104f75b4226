#!/usr/bin/env python3
"""Times warplint beside nvcc, clang and clangd, in one run on the same cores, and prints Markdown.

It works on a copy of the input, and compares only the files that nvcc accepts. warplint's times are
medians. A peer's time for a whole project comes from one pass, with its files packed perfectly onto
the cores. The peers are told where missing headers are; warplint is not. The rows `targets` and
`scaling` always use generated files, and need no peer.

With --checkouts it prints the whole table: a part for each project of projects.py, and one for
generated files. --only and --rows pick from it.
"""

import argparse
import dataclasses
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import measure
from projects import PROJECTS, Project
from rows import ROWS
from setting import Setting

MODES = {"with": [True], "without": [False], "both": [True, False]}
GENERATED = Project("generated", sample=4, rows=("commands", "growth", "targets", "scaling"))


def list_plans(options: argparse.Namespace) -> list[tuple[Path | None, Project]]:
    """Each input, or None for generated files, with what is measured on it."""
    if options.checkouts:
        plans = [(options.checkouts / plan.name.replace("/", "+"), plan) for plan in PROJECTS]
        plans.append((None, GENERATED))
    else:
        name = str(options.input or GENERATED.name)
        plans = [(options.input, Project(name, flags=options.flags, sample=7, rows=tuple(ROWS)))]
    chosen = []
    for source, plan in plans:
        rows = tuple(row for row in plan.rows if row in (options.rows or ROWS))
        files, sample = options.files or plan.files, options.sample or plan.sample
        if rows and options.only in plan.name.lower():
            chosen.append(
                (source, dataclasses.replace(plan, rows=rows, files=files, sample=sample))
            )
    return chosen


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add(
        "input",
        nargs="?",
        type=Path,
        help="a folder or a compile_commands.json (default: generated files)",
    )
    add("--checkouts", type=Path, help="a folder that holds each project as OWNER+NAME")
    add("--only", type=str.lower, default="", help="the projects whose names hold this")
    add("--rows", type=lambda text: text.split(","), help=f"some of {','.join(ROWS)}")
    add("--cpu", action="store_true", help="count CPU time, which other load hardly changes")
    add(
        "--toolkit",
        choices=MODES,
        default="with",
        help="whether warplint uses the toolkit's headers (with)",
    )
    add("--flags", default="", help="-I, -D and -std flags for every tool, as in --flags='-I lib'")
    add("--arch", default="sm_80", help="the target (sm_80)")
    add(
        "--jobs",
        type=int,
        default=len(os.sched_getaffinity(0)),
        help="processes at once (all cores)",
    )
    add("--runs", type=int, default=3, help="runs for each median (3)")
    add("--files", type=int, help="compare only this many files, evenly spaced")
    add("--sample", type=int, help="files to edit one at a time (7, or the project's own)")
    add(
        "--scale",
        type=float,
        default=1,
        help="multiplies the generated sizes and the number of edits (1)",
    )
    add(
        "--program",
        type=Path,
        default=Path(__file__).parents[1] / "build/warplint",
        help="(build/warplint)",
    )
    add("--clang", default="clang-19", help="(clang-19)")
    add("--clangd", default="clangd-19", help="(clangd-19)")
    options = parser.parse_args()

    if unknown := [name for name in options.rows or [] if name not in ROWS]:
        parser.error(f"no row {unknown[0]}; the rows are {', '.join(ROWS)}")
    if min(options.jobs, options.runs, options.sample or 1, options.scale, options.files or 1) <= 0:
        parser.error("counts and the scale must be above 0")
    if options.input and options.checkouts:
        parser.error("give an input or --checkouts, not both")
    for source, _ in list_plans(options):
        if source and not source.exists():
            parser.error(f"{source} does not exist")
    if not list_plans(options):
        parser.error("no project has that name and those rows")
    if not options.program.is_file():
        parser.error(f"{options.program} does not exist; scripts/run builds it")
    options.program = options.program.resolve()
    return options


def describe_machine(options: argparse.Namespace) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"`{shlex.join(sys.argv)}` on {model[1] if model else os.uname().machine}, "
        f"{options.jobs} processes at once, in {'CPU' if options.cpu else 'wall'} time; "
        f"the load average at the start was {os.getloadavg()[0]:.1f}."
    )


def print_table(setting: Setting) -> bool:
    """Whether every row could be measured."""
    mode = "" if setting.use_toolkit else ", without the toolkit"
    print(f"\n### {setting.plan.name}{mode}\n\n{measure.HEAD}", flush=True)
    complete = True
    for name in setting.plan.rows:
        try:
            for row in ROWS[name](setting):
                print(measure.markdown(row), flush=True)
        except (measure.Failure, OSError) as error:
            print(measure.markdown(measure.Row(f"`{name}` was not measured: {error}")), flush=True)
            complete = False
    return complete


def main() -> int:
    options = parse_options()
    print(describe_machine(options))
    complete = True
    measure.Clock.counts_cpu = options.cpu
    for source, plan in list_plans(options):
        with tempfile.TemporaryDirectory(prefix="warplint-bench-") as work:
            setting = Setting(options, Path(work).resolve(), source, plan)
            for setting.use_toolkit in MODES[options.toolkit]:
                complete &= print_table(setting)
            print("\n" + " ".join(setting.remarks))
    return 0 if complete else 2


if __name__ == "__main__":
    sys.exit(main())
