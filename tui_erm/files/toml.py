"""Reading a TOML file into a checked structure."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tui_erm.errors import InputError
from tui_erm.notation import LONGEST_NUMBER, plain, quoted

T = TypeVar("T")
FORMAT = 1
LARGEST_FILE = 10**6
_OVERLONG_NUMBER = re.compile(rf"(?<!\w)(\d[\d_]{{{LONGEST_NUMBER}}}|0x\w{{{LONGEST_NUMBER * 3 // 4}}})")


@contextmanager
def blame(place: object) -> Iterator[None]:
    """Say where any bad input inside the block came from."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{plain(str(place))}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse_toml(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}.") from None


def parse_toml(content: bytes) -> dict[str, Any]:
    """A file's tables, once its `format` has been checked and removed."""
    if len(content) > LARGEST_FILE:
        raise InputError("The file is past the limit of 1 MB.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not UTF-8, which TOML requires. Save the file as UTF-8.") from None
    if number := _OVERLONG_NUMBER.search(text):
        line = text.count("\n", 0, number.start()) + 1
        raise InputError(f'Line {line} holds a number too long to read. Write a large size as a power: "2^100".')
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {plain(str(error))}.") from None
    version = tables.pop("format", None)
    if version is None:
        raise InputError(f"The key `format` is missing. Begin the file with: format = {FORMAT}")
    if type(version) is not int or version != FORMAT:
        raise InputError(f"Its `format` is {quoted(version)}, but this tui-erm reads only format = {FORMAT}.")
    return tables


def convert(tables: object, structure: type[T]) -> T:
    try:
        return msgspec.convert(tables, structure)
    except msgspec.ValidationError as error:
        raise InputError(_in_toml_terms(str(error))) from None


def _in_toml_terms(message: str) -> str:
    words = {"Object contains unknown field": "Unknown key", "Object missing required field": "Missing key"}
    words |= {"`object`": "a table", "`str`": "text", " | null": "", "Invalid enum value": "Invalid value"}
    for theirs, ours in (words | {" - at `$.": " at `"}).items():
        message = message.replace(theirs, ours)
    return plain(message)[:300] + "."
