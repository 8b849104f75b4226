"""The files to measure, in a private copy that may be edited."""

import json
import re
import shlex
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from measure import Failure, run

FLAG = re.compile(r"(-[DUI]|-(?:isystem|include|-?std|optf|-options-file)\b)=?(.*)")


@dataclass
class Unit:
    path: Path
    flags: list[str]  # for the peers; warplint finds its own


@dataclass
class Corpus:
    root: Path
    units: list[Unit]


def spread(units: list[Unit], count: int) -> list[Unit]:
    """At most `count` of the units, evenly spaced."""
    count = min(count, len(units))
    return [units[i * len(units) // count] for i in range(count)]


def of_folder(root: Path, flags: Iterable[str] = (), pattern: str = "**/*.cu") -> Corpus:
    paths = sorted(path for path in root.glob(pattern) if path.is_file())
    return Corpus(root, [Unit(path, list(flags)) for path in paths])


def copy_tree(source: Path, copy: Path) -> None:
    """Links are followed, so that no edit reaches the original."""
    shutil.copytree(
        source,
        copy,
        ignore=shutil.ignore_patterns(".git", "*.o", "*.a", "*.so"),
        ignore_dangling_symlinks=True,
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )


def common_flags(words: list[str], folder: Path) -> list[str]:
    """The flags of a compile command that nvcc and clang both take, with absolute paths."""
    flags = []
    remaining = iter(words)
    for word in remaining:
        if match := FLAG.fullmatch(word):
            name, value = match[1], match[2] or next(remaining, "")
            if name in ("-D", "-U"):
                flags.append(name + value)
            elif name.endswith("-std"):
                flags.append(f"-std={value}")
            elif name in ("-optf", "--options-file"):
                flags += common_flags(shlex.split((folder / value).read_text()), folder)
            else:
                flags += [name, str((folder / value).resolve())]
    return flags


def of_database(database: Path, copy: Path, extra: list[str]) -> Corpus:
    """Copies the checkout of the database's .cu files, and gives the copy a database of its own."""
    commands: dict[Path, list[str]] = {}
    for entry in json.loads(database.read_text()):
        folder = database.parent / entry["directory"]
        if entry["file"].endswith(".cu"):
            words = entry.get("arguments") or shlex.split(entry["command"])
            commands[(folder / entry["file"]).resolve()] = common_flags(words, folder)
    if not commands:
        raise Failure(f"{database} compiles no .cu file")
    shared = next(
        top for top in min(commands).parents if all(path.is_relative_to(top) for path in commands)
    )
    root = Path(run(["git", "rev-parse", "--show-toplevel"], shared).output.strip() or shared)
    copy_tree(root, copy)

    def moved(word: str | Path) -> str:
        return str(copy / Path(word).relative_to(root) if Path(word).is_relative_to(root) else word)

    units = [
        Unit(Path(moved(path)), [*map(moved, flags), *extra])
        for path, flags in sorted(commands.items())
    ]
    write_database(
        copy, copy, {unit.path: ["nvcc", *unit.flags, "-c", str(unit.path)] for unit in units}
    )
    return Corpus(copy, units)


def write_database(folder: Path, root: Path, commands: dict[Path, list[str]]) -> None:
    entries = [
        {"directory": str(root), "file": str(path), "arguments": words}
        for path, words in commands.items()
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
