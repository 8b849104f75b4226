#!/usr/bin/env python3
"""Writes the scdoc source of a manual page from a Markdown page, or from a folder of them.

It knows the Markdown that those pages use: headings, paragraphs, lists, fenced code and tables.
"""

import argparse
import re
from pathlib import Path

BLOCK = re.compile(r"^```.*?^```$|(?:^[^\n]+\n?)+", re.MULTILINE | re.DOTALL)


def escape(text: str) -> str:
    return re.sub(r"([\\*_])", r"\\\1", text)


def prose(text: str) -> str:
    """One line of scdoc, with code spans in bold and links reduced to their text."""
    unlinked = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", " ".join(text.split()))
    spans = map(escape, unlinked.split("`"))
    line = "".join(f"*{span}*" if i % 2 else span for i, span in enumerate(spans))
    return re.sub(r"^([-.#;|[\]:])", r"\\\1", line)


def table(block: str) -> str:
    """A tagged paragraph for each row, since wide tables do not fit a terminal."""
    head, _, *rows = ([cell.strip() for cell in row.split("|")[1:-1]] for row in block.splitlines())
    paragraphs = []
    for tag, text, *others in rows:
        more = "".join(f". {name}: {cell}" for name, cell in zip(head[2:], others) if cell)
        paragraphs.append(f"{prose(tag)}\n\t{prose(text + more)}")
    return "\n\n".join(paragraphs)


def convert(block: str, title: str | None) -> str:
    """With a `title`, that replaces the page's own, and the other headings move up a level."""
    if block.startswith("```"):
        code = block.replace("\\", "\\\\").splitlines()[1:-1]
        return "\n".join("\t" + line for line in ["```", *code, "```"])
    if block.startswith("|"):
        return table(block)
    if block.startswith("- "):
        return "\n".join("- " + prose(item) for item in re.split(r"(?m)^- ", block)[1:])
    if block.startswith("# ") and title:
        return f"# {title}"
    if block.startswith("#"):
        return block.strip()[1:].upper() if title else block.strip()
    return prose(block)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="NAME.SECTION.scd")
    parser.add_argument("depfile", type=Path)
    parser.add_argument("summary")
    parser.add_argument("source", type=Path)
    arguments = parser.parse_args()

    source: Path = arguments.source
    pages, title = (
        (sorted(source.glob("*.md")), None) if source.is_dir() else ([source], "DESCRIPTION")
    )
    name, section = arguments.output.stem.rsplit(".", 1)
    blocks = [f"{name}({section})", "# NAME", f"{name} - {arguments.summary}"]
    for page in pages:
        blocks += [convert(block, title) for block in BLOCK.findall(page.read_text("utf-8"))]
    blocks += ["# SEE ALSO", "*warplint*(1)"]
    arguments.output.write_text("\n\n".join(blocks) + "\n", "utf-8")

    inputs = " ".join(str(path).replace(" ", "\\ ") for path in [source, *pages])
    arguments.depfile.write_text(f"{arguments.output}: {inputs}\n", "utf-8")


if __name__ == "__main__":
    main()
