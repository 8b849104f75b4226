#!/usr/bin/env python3
"""Times warplint beside nvcc, clang and clangd, in one run on the same cores, and prints Markdown.

It works on a copy of the input, and compares only the files that nvcc accepts. warplint's times are
medians. A peer's time for a whole project comes from one pass, with its files packed perfectly onto
the cores. The peers are told where missing headers are; warplint is not. The rows `targets` and
`scaling` always use generated files, and need no peer.
"""

import argparse
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import measure
from rows import ROWS
from setting import Setting

MODES = {"with": [True], "without": [False], "both": [True, False]}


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
    add(
        "--rows",
        type=lambda text: text.split(","),
        default=list(ROWS),
        help=f"some of {','.join(ROWS)}",
    )
    add(
        "--toolkit",
        choices=MODES,
        default="both",
        help="whether warplint uses the toolkit's headers (both)",
    )
    add(
        "--flags",
        type=shlex.split,
        default=[],
        help="-I, -D and -std flags for every tool, as in --flags='-I Common'",
    )
    add("--arch", default="sm_80", help="the target (sm_80)")
    add(
        "--jobs",
        type=int,
        default=len(os.sched_getaffinity(0)),
        help="processes at once (all cores)",
    )
    add("--runs", type=int, default=3, help="runs for each median (3)")
    add("--files", type=int, help="compare only this many files, evenly spaced")
    add("--sample", type=int, default=7, help="files to edit one at a time (7)")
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

    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no row {unknown[0]}; the rows are {', '.join(ROWS)}")
    if min(options.jobs, options.runs, options.sample, options.scale, options.files or 1) <= 0:
        parser.error("counts and the scale must be above 0")
    if options.input and not options.input.exists():
        parser.error(f"{options.input} does not exist")
    if not options.program.is_file():
        parser.error(f"{options.program} does not exist; scripts/run builds it")
    options.program = options.program.resolve()
    return options


def describe_machine(options: argparse.Namespace) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"`{shlex.join(sys.argv)}` on {model[1] if model else os.uname().machine}, "
        f"{options.jobs} processes at once; "
        f"the load average at the start was {os.getloadavg()[0]:.1f}."
    )


def print_table(setting: Setting) -> bool:
    """Whether every row could be measured."""
    print(
        f"\n### {'With' if setting.use_toolkit else 'Without'} the toolkit\n\n{measure.HEAD}",
        flush=True,
    )
    complete = True
    for name in setting.options.rows:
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
    with tempfile.TemporaryDirectory(prefix="warplint-bench-") as work:
        setting = Setting(options, Path(work).resolve())
        for setting.use_toolkit in MODES[options.toolkit]:
            complete &= print_table(setting)
        print("\n" + " ".join(setting.remarks))
    return 0 if complete else 2


if __name__ == "__main__":
    sys.exit(main())
