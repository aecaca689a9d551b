"""Reloading the user's scenario file when it is edited."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from tui_erm.core.scenario import Scenario
from tui_erm.files import scenarios
from tui_erm.files.tables.scenario import given_keys

SECONDS_BETWEEN_LOOKS = 0.4


class Watcher:
    def __init__(self, path: Path, flags: Mapping[str, object], table_keys: Mapping[str, object]) -> None:
        self.path, self.flags, self._table_keys = path, flags, table_keys
        self._seen = self._stamp()

    @classmethod
    def of(cls, custom: Scenario | None, flags: Mapping[str, object]) -> "Watcher | None":
        if custom and custom.path and custom.path.is_file() and scenarios.is_scenario_file(custom.path):
            return cls(custom.path, flags, given_keys(custom.distribution))
        return None

    async def edited(self) -> Scenario | None:
        """The new version, if there is one. A large table takes a while, so it loads on another thread."""
        seen, self._seen = self._seen, self._stamp()
        return None if seen == self._seen else await asyncio.to_thread(scenarios.load, self.path, self._table_keys)

    def note_save(self, path: Path) -> None:
        if path.resolve() == self.path.resolve():
            self.flags = self._table_keys = {}  # the file now holds what they said

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # loading it will say what is wrong
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
