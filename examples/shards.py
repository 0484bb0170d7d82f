"""Cuts a file of records, however it was saved, into shards that `strew batch` reads as it would the whole."""

import codecs
import gzip
import io
import itertools
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

# As in strew, broken UTF-16 becomes the byte 0xFF, which spoils only its own record.
codecs.register_error("spoil", lambda error: ("\udcff", getattr(error, "end", 0)))

COMMA = re.compile(r"[ \t\n]*,[ \t\n]*(?=\{)")


@dataclass
class Shard:
    text: str
    lines_before: int
    opening: str = ""

    def in_place(self) -> bytes:
        """Blank lines are skipped but counted, so a bad record is reported at its line in the whole file."""
        return (self.opening + "\n" * self.lines_before + self.text).encode(errors="surrogateescape")


def read_shards(path: Path, size: int) -> Iterator[Shard]:
    """Yields at least one shard. JSON Lines are streamed; an array is held in memory."""
    lines = read_lines(path)
    start = []
    for line in lines:
        start.append(line)
        if line.strip():
            break
    whole = itertools.chain(start, lines)
    is_array = "".join(start).lstrip().startswith("[")
    return cut_array("".join(whole), size) if is_array else cut_lines(whole, size)


def read_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as saved:
        data = gzip.GzipFile(fileobj=saved) if saved.peek(2).startswith(b"\x1f\x8b") else saved
        try:
            encoding = json.detect_encoding(data.peek(4)[:4])
            errors = "surrogateescape" if encoding.startswith("utf-8") else "spoil"
            previous = ""
            for line in io.TextIOWrapper(data, encoding, errors, newline=""):
                # CR CR LF is one line end.
                if not (line == "\r\n" and previous.endswith("\r")):
                    yield re.sub(r"\r\n?", "\n", line)
                previous = line
        except (EOFError, zlib.error) as error:
            raise OSError(f"{path}: {error}") from error


def cut_lines(lines: Iterable[str], size: int) -> Iterator[Shard]:
    held: list[str] = []
    lines_before = 0
    for line in lines:
        # A shard that began with anything but a record could pass for another kind of file.
        if len(held) >= size and line.lstrip(" \t").startswith("{"):
            yield Shard("".join(held), lines_before)
            held, lines_before = [], lines_before + len(held)
        held.append(line)
    yield Shard("".join(held), lines_before)


def cut_array(text: str, size: int) -> Iterator[Shard]:
    """Records keep their spelling, which results repeat. From a malformed one on, the rest is one shard."""
    decoder = json.JSONDecoder(strict=False)
    start, lines_before, opening = 0, 0, ""
    at = len(text) - len(text.lstrip().removeprefix("[").lstrip())
    for count in itertools.count(1):
        try:
            end = decoder.raw_decode(text, at)[1]
        except (ValueError, RecursionError):
            break
        if not (comma := COMMA.match(text, end)):
            break
        at = comma.end()
        if count % size == 0:
            yield Shard(text[start:end] + "]", lines_before, opening)
            start, lines_before, opening = at, lines_before + text.count("\n", start, at), "["
    yield Shard(text[start:], lines_before, opening)
