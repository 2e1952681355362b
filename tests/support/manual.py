"""Reads the manual's Markdown: its sections, its tables and its blocks of code."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(text, *languages):
    """The fenced blocks in these languages, each with its language."""
    return [block for block in _BLOCK.findall(text) if block[0] in languages]


def prose(text):
    return _BLOCK.sub("", text)


def commands(block):
    """The words of each command in a block of shell."""
    lines = re.split(r"\n|&&", block.replace("\\\n", " "))
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def sections(text):
    """The text under each heading, up to the next heading of any level."""
    _, *parts = re.split(r"^#+ (.*)\n", prose(text), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def quoted(text):
    """Whatever stands between backticks."""
    return re.findall(r"`([^`]+)`", text)


def rows(section, first_heading):
    """Each row of the tables whose first heading begins so: that heading, and the row's cells."""
    for table in re.findall(r"(?:^\|.*\n)+", section, re.M):
        headings, _, *body = (line.strip("| ").split(" | ") for line in table.splitlines())
        if headings[0].startswith(first_heading):
            yield from ((headings[0], cells) for cells in body)


def named(section, first_heading):
    """Each name in those tables' first column, with the rest of its row.

    Under a heading such as "Key of `pairs[]`", the names begin with that prefix.
    """
    return {
        ".".join([*quoted(heading), name]): " ".join(rest)
        for heading, (first, *rest) in rows(section, first_heading)
        for name in quoted(first)
    }
