"""The command line. Heavy imports wait inside the commands, so that `--help` and `bound` start at once."""

import sys

from tui_erm.cli.statuses import CLOSED_PIPE, INTERRUPTED, abandon_output, is_closed_pipe
from tui_erm.cli.tuning import tune_process


def main(arguments: list[str] | None = None) -> int:
    tune_process()
    try:
        from tui_erm.cli.commands import dispatch

        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # click writes the help itself, and knows only Unix's closed pipe
        if not is_closed_pipe(error):
            raise
        abandon_output()
        return CLOSED_PIPE
