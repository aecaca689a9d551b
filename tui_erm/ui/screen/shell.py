"""Writing a command for a shell. Double quotes are used where they will do, since every shell reads them alike."""

import re
import shlex
import sys
from collections.abc import Sequence

WINDOWS = sys.platform == "win32"


def quote(word: str, windows: bool = WINDOWS) -> str:
    if re.fullmatch(r"[\w+=:./\\-]+" if windows else r"[\w+=:./-]+", word, re.ASCII):
        return word
    if windows:  # a backslash is special only before a quote
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def join(words: Sequence[str], windows: bool = WINDOWS) -> str:
    return " ".join(quote(word, windows) for word in words)


def rows(words: Sequence[str], width: int, windows: bool = WINDOWS) -> list[str]:
    """Rows that still run when pasted together. cmd.exe and PowerShell continue a row differently, so they get one."""
    found = [""]
    for word in (quote(word, windows) for word in words):
        if found[-1] and len(found[-1]) + len(word) > width and not windows:
            found[-1:] = [found[-1] + "\\", ""]
        found[-1] += word + " "
    return found
