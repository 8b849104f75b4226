#!/usr/bin/env python3
"""Writes a C file that defines a WlEmbedded (see embedded.h) of the files in a folder."""

import argparse
import hashlib
import re
import sys
from pathlib import Path


def literal(data: bytes) -> str:
    def character(byte: int) -> str:
        plain = 32 <= byte < 127 and byte not in b'"\\?'
        return chr(byte) if plain else f"\\{byte:03o}"

    lines = data.splitlines(keepends=True) or [b""]
    return "\n".join('"' + "".join(map(character, line)) + '"' for line in lines)


def definition(symbol: str, contents: dict[str, bytes]) -> str:
    rows = "".join(
        f"{{{literal(name.encode())},\n{literal(data)},\n{len(data)}}},\n"
        for name, data in sorted(contents.items())
    )
    digest = hashlib.sha256(rows.encode()).hexdigest()[:32]
    return (
        '#include "base/embedded.h"\n'
        f"static const WlEmbeddedFile files[] = {{\n{rows}{{0}}}};\n"
        f'const WlEmbedded {symbol} = {{files, {len(contents)}, "{digest}"}};\n'
    )


def expand_aliases(contents: dict[str, bytes]) -> None:
    """Replaces each aliases.txt with the one-line headers that it lists."""
    for table in [name for name in contents if name.endswith("/aliases.txt")]:
        target = ""
        for word in re.sub("#.*", "", contents.pop(table).decode()).split():
            name = table.removesuffix("aliases.txt") + word
            if word.endswith(":"):
                target = word[:-1]
            elif name in contents:
                sys.exit(f"{table}: {word} is also a file, or is listed twice")
            else:
                contents[name] = f"#include <{target}>\n".encode()


def escaped_for_make(path: Path) -> str:
    return str(path).replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("depfile", type=Path)
    parser.add_argument("symbol")
    parser.add_argument("folder", type=Path)
    parser.add_argument("pattern", help="a glob, matched at every depth")
    options = parser.parse_args()

    folder: Path = options.folder
    files = {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob(options.pattern)
        if path.is_file() and not path.name.startswith(".")
    }
    contents = {name: path.read_bytes() for name, path in files.items()}
    expand_aliases(contents)
    options.output.write_text(definition(options.symbol, contents), encoding="ascii")

    # Depending on the folders too makes the build notice a new file.
    inputs = [*folder.glob("**/"), *files.values()]
    rule = " ".join([escaped_for_make(options.output) + ":", *map(escaped_for_make, inputs)])
    options.depfile.write_text(rule + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
