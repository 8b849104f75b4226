#!/usr/bin/env python3
"""Prints a shell's completion script, from what the built program says of itself."""

import argparse
import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import cache

OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)


@dataclass
class Values:
    """What an option or a command takes. With no words and no paths, nothing can be offered."""

    words: tuple[str, ...] = ()
    paths: bool = False
    many: bool = False  # the words, with commas between


@dataclass
class Option:
    names: list[str]
    summary: str
    values: Values | None


@dataclass
class Command:
    name: str
    summary: str
    options: list[Option]
    operands: Values


@cache
def ask(program: str, *arguments: str) -> str:
    return subprocess.run(
        [program, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def values_for(program: str, name: str, placeholder: str, summary: str = "") -> Values:
    rules = json.loads(ask(program, "rules", "--format=json"))["rules"]
    targets = json.loads(ask(program, "targets", "--format=json"))["targets"]
    if placeholder in ("IDS", "RULE"):
        return Values(tuple(rule["id"] for rule in rules), many=placeholder == "IDS")
    if placeholder == "TARGET":
        return Values(tuple(target["name"] for target in targets))
    if name in ("--arch", "--gpu"):
        names = (target["name"] for target in targets if bool(target["sms"]) == (name == "--gpu"))
        return Values(tuple(names), many=True)
    choices = re.split(", | or ", re.sub(r" \(.*?\)", "", summary))
    if len(choices) > 1 and not any(" " in choice for choice in choices):
        return Values(tuple(choices))
    return Values(paths=placeholder in ("PATH", "FILE", "DIR") or name == "--stdin-filename")


def read_command(program: str, name: str, summary: str) -> Command:
    text = ask(program, name, "--help")
    options = [
        Option(
            [short, long] if short else [long],
            about,
            values_for(program, long, placeholder, about) if placeholder else None,
        )
        for short, long, placeholder, about in OPTION.findall(text)
    ]
    operand = re.search(r"\] \[?([A-Z]+)\.\.\.", text)
    return Command(name, summary, options, values_for(program, name, operand[1] if operand else ""))


def read_commands(program: str) -> list[Command]:
    """The default command comes first."""
    listing = ask(program, "--help").split("Commands:\n")[1].split("\n\n")[0]
    return [read_command(program, *line.split(maxsplit=1)) for line in listing.splitlines()]


def bash(commands: list[Command]) -> str:
    def offer(values: Values) -> str:
        if values.paths:
            return "_filedir"
        words = shlex.quote(" ".join(values.words))
        return f"_warplint_offer {words}" if values.words else ":"

    def arm(command: Command) -> str:
        names = " ".join(name for option in command.options for name in option.names)
        values = "".join(
            f"        {'|'.join(option.names)}) {offer(option.values)} ;;\n"
            for option in command.options
            if option.values
        )
        return (
            f"    {command.name if command is not commands[0] else '*'})\n"
            f"        case $prev in\n{values}"
            f"        *) if [[ $cur == -* ]]; then _warplint_offer '{names}'; "
            f"else {offer(command.operands)}; fi ;;\n"
            "        esac ;;\n"
        )

    return f"""\
_warplint_offer() {{
    local before=${{cur%"${{cur##*,}}"}}
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -P "$before" -W "$1" -- "${{cur##*,}}")
}}

_warplint() {{
    local cur prev words cword split
    _init_completion -s || return
    case ${{words[1]}} in
{"".join(map(arm, reversed(commands)))}\
    esac
    [[ $cword != 1 || $split == true ]] ||
        _warplint_offer '{" ".join(c.name for c in commands)} --version'
}}

complete -F _warplint warplint
"""


def zsh(commands: list[Command]) -> str:
    def action(values: Values) -> str:
        words = " ".join(values.words)
        if values.many:
            return f"_sequence compadd - {words}"
        return "_files" if values.paths else f"({words})" if words else " "

    def specifications(command: Command) -> str:
        lines = []
        for option in command.options:
            summary = re.sub(r"([][:])", r"\\\1", option.summary)
            for name in option.names:
                joint = "" if not option.values else "=" if name.startswith("--") else "+"
                value = f":value:{action(option.values)}" if option.values else ""
                lines.append(f"*{name}{joint}[{summary}]{value}")
        lines.append(f"*:operand:{action(command.operands)}")
        return " \\\n        ".join(map(shlex.quote, lines))

    described = " ".join(shlex.quote(f"{command.name}:{command.summary}") for command in commands)
    arms = "".join(f"{c.name})\n    _arguments -S {specifications(c)} ;;\n" for c in commands)
    return f"""\
#compdef warplint
local command={commands[0].name}
local -a commands=({described})
if ((CURRENT == 2)); then
    _describe command commands
elif [[ $words[2] == ({"|".join(command.name for command in commands)}) ]]; then
    command=$words[2]
    shift words
    ((CURRENT--))
fi
case $command in
{arms}esac
"""


def fish(commands: list[Command]) -> str:
    def offer(values: Values) -> list[str]:
        words = " ".join(values.words)
        if values.many:
            words = f'(__fish_complete_list , \'string split " " "{words}"\')'
        return ["-F"] if values.paths else ["-f", "-a", words]

    lines = []
    for command in commands:
        condition = f"__fish_seen_subcommand_from {command.name}"
        if command is commands[0]:
            condition = f"not __fish_seen_subcommand_from {' '.join(c.name for c in commands[1:])}"
        lines.append(["-n", "__fish_use_subcommand", "-a", command.name, "-d", command.summary])
        # Forced files would also be offered as the values of options.
        if not command.operands.paths:
            lines.append(["-n", condition, *offer(command.operands)])
        for option in command.options:
            line = ["-n", condition, "-d", option.summary]
            for name in option.names:
                line += ["-l" if name.startswith("--") else "-s", name.lstrip("-")]
            lines.append(line + (["-r", *offer(option.values)] if option.values else []))
    return "".join(f"complete -c warplint {shlex.join(line)}\n" for line in lines)


def main() -> None:
    writers = {"bash": bash, "zsh": zsh, "fish": fish}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shell", choices=writers)
    parser.add_argument("program")
    arguments = parser.parse_args()
    commands = read_commands(os.path.abspath(arguments.program))
    print(writers[arguments.shell](commands), end="")


if __name__ == "__main__":
    main()
