"""The errors that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the cause and, where there is one, the cure."""


class SettingError(InputError):
    """Its message names settings in backticks, as `epsilon`. The command line respells them as its flags."""


class LearnerError(InputError):
    """A user's own learner raised an exception, which is this one's cause, or gave predictions that cannot be used."""


class WorkerError(RuntimeError):
    """A process that shared the work died before it was done."""
