"""Opening a scenario file that a guest sends. No path in it is followed: it can use only the tables on offer."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table, TableFile
from tui_erm.core.scenario import Scenario
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.files.tables.scenario import Laws, as_written
from tui_erm.files.toml import blame, parse_toml
from tui_erm.notation import plain, quoted
from tui_erm.serve.messages import LARGEST_UPLOAD, Upload
from tui_erm.ui.state import changes, visits
from tui_erm.ui.state.state import State


def opened(state: State, upload: Upload, opening: State) -> State:
    name = plain(PurePosixPath(upload.name).name)[-60:]
    with blame(name):
        if len(upload.content) > LARGEST_UPLOAD:
            raise InputError(f"The file is past a guest's limit of {LARGEST_UPLOAD // 1000} kB.")
        wanted = scenarios.from_tables(parse_toml(upload.content), name, partial(_offered_rows, opening))
        assert state.limit is not None
        fresh = changes.start(state.limit(wanted, opening.scenario))
    left = visits.remembering(state).leaving_lesson()
    shown = replace(left, scenario=fresh.scenario, origin=fresh.origin, pace=fresh.pace, store=())
    lowered = " N is lowered to this server's limit." if fresh.scenario.settings.n < wanted.settings.n else ""
    return replace(shown, focus=fresh.focus, detailed=fresh.detailed).saying(f"Opened {name}.{lowered}")


def _offered_rows(opening: State, table: TableFile, shifted: Distribution | None) -> Laws:
    for offer in _on_offer(opening):
        if isinstance(offer.distribution, Table) and _keys(offer.distribution) == _keys(table):
            rows = replace(offer.distribution.having("population", False), noise=table.noise)
            if shifted is None:
                return rows, None
            if offer.shifted and _keys(offer.shifted) == _keys(shifted):
                return rows, replace(offer.shifted, noise=shifted.noise)
    raise InputError(f"This server does not offer the table {quoted(table.path)}, read and shifted as the file says.")


def _on_offer(opening: State) -> Iterator[Scenario]:
    yield opening.scenario
    if opening.playing:
        yield from (step.origin for step in opening.playing.lesson.steps)
    yield from map(scenarios.load, scenarios.built_in())


def _keys(law: Distribution) -> dict[str, Any]:
    """As a guest's saved file gives them, less the noise, which a guest may set."""
    return as_written(law, None) | {"noise": None}
