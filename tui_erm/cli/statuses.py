"""The exit statuses, apart from 0 for success."""

import errno
import os
import sys

CRASHED, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def abandon_output() -> None:
    """After a write has failed, or Python's own last flush would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
