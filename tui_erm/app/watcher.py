"""Noticing that the user's scenario file has been edited."""

from pathlib import Path

SECONDS_BETWEEN_LOOKS = 0.4


class Watcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamp()

    def changed(self) -> bool:
        seen, self._seen = self._seen, self._stamp()
        return seen != self._seen

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # loading it will say what is wrong
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
