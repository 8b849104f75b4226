"""Changes to a file. Each gives it a text that it never had."""

import codecs
import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import generate

NUMBERS = itertools.count()


class Edit:
    def __init__(self, path: Path, offset: int | None, text: Callable[[int], str]) -> None:
        """Without an offset, the text is appended."""
        self.path, self.text = path, text
        self.original = path.read_bytes()
        self.offset = len(self.original) if offset is None else offset

    def apply(self) -> None:
        before, after = self.original[: self.offset], self.original[self.offset :]
        self.path.write_bytes(before + self.text(next(NUMBERS)).encode() + after)

    def undo(self) -> None:
        self.path.write_bytes(self.original)


def appended_kernel(path: Path) -> Edit:
    return Edit(path, None, generate.edit)


def opening_comment(path: Path) -> Edit:
    """It is longer each time, so that every line moves to where it never was."""
    lines = itertools.count(1)
    start = len(codecs.BOM_UTF8) if path.read_bytes().startswith(codecs.BOM_UTF8) else 0
    return Edit(path, start, lambda number: f"/* Edit {number}. */\n" * next(lines))


def statement_after(path: Path, brace: int) -> Edit:
    """It takes a line of its own, so that all below it moves, unless it lands in a macro."""
    in_macro = re.match(rb".*\\\r?\n", path.read_bytes()[brace:])
    gap = " " if in_macro else "\n"
    return Edit(path, brace + 1, lambda number: f"{gap}{{ volatile int edited = {number}; }}")


def locate(root: Path, unit: Path, rows: list[dict[str, Any]]) -> tuple[Path, int] | None:
    """The first row of a report that is in the unit's own file, or else in one of its headers."""
    ours = [row for row in rows if (root / row["file"]).resolve().is_relative_to(root)]
    if not ours:
        return None
    row = next((each for each in ours if root / each["file"] == unit), ours[0])
    path = root / row["file"]
    lines = path.read_bytes().splitlines(keepends=True)
    return path, sum(map(len, lines[: row["line"] - 1])) + row["column"] - 1


def inside_kernel(root: Path, unit: Path, report: dict[str, Any]) -> Edit | None:
    if not (place := locate(root, unit, report["kernels"])):
        return None
    path, name = place
    body = re.compile(rb"[^;{]*\{").match(path.read_bytes(), name)
    return statement_after(path, body.end() - 1) if body else None


def inside_launcher(root: Path, unit: Path, report: dict[str, Any]) -> Edit | None:
    if not (place := locate(root, unit, report["launches"])):
        return None
    path, launch = place
    depth = 0
    for brace in reversed(list(re.finditer(rb"[{}]", path.read_bytes()[:launch]))):
        depth += 1 if brace[0] == b"}" else -1
        if depth < 0:
            return statement_after(path, brace.start())
    return None
