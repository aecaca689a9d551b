"""What the terminal that we were started in can do. It imports nothing slow."""

import locale
import os
import sys

from tui_erm.errors import InputError


def require_terminal(instead: str) -> None:
    """`instead` names what works without one."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            f"The playground needs a terminal on stdin and stdout (over SSH, add -t). Without one, {instead}."
        )
    if os.environ.get("TERM") == "dumb":
        raise InputError(
            "TERM=dumb says that this terminal cannot move its cursor, which the playground needs. "
            f"Open a full terminal, or {instead}."
        )


def is_utf8_locale() -> bool:
    """By the locale's name, since Python quietly turns the C locale into a UTF-8 one."""
    names = {variable: os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and names["LC_CTYPE"] == "C.UTF-8":
        del names["LC_CTYPE"]
    name = next(filter(None, names.values()), "C")
    if "." not in name and not sys.flags.utf8_mode:
        name = locale.getencoding()
    return sys.platform == "win32" or "utf8" in name.lower().replace("-", "")
