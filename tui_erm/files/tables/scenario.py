"""Tables in scenarios: opening one, and naming it again in a saved file or a command line."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import SplitTable, Table, TableFile
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.exact.predictions import Predictions
from tui_erm.core.learners.exact.stumps import Stumps
from tui_erm.core.learners.neighbours import Neighbours
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron
from tui_erm.core.learners.trained.inputs import inputs_of
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import Progress, Settings
from tui_erm.errors import InputError
from tui_erm.files import BUILT_IN
from tui_erm.files.tables.keywords import KEYS, open_sheet
from tui_erm.files.tables.later import lost_spellings, read_later
from tui_erm.files.tables.reader import read_dataset
from tui_erm.files.toml import blame
from tui_erm.notation import counted, plain

Laws = tuple[Distribution, Distribution | None]  # a scenario's distribution, and its shifted one

SHIPPED = "built-in:"
SHARED_KEYS = ("label", "positive")  # as flags or keywords, these hold for a shifted table too


def open_table(source: object, keys: Mapping[str, Any], progress: Progress) -> Scenario:
    """A scenario for a CSV file, or for a table in memory."""
    table = _read(source, keys, tuple(keys), progress)
    data = table.data
    families: list[Family] = [Stumps()]
    if data.predictions:
        families.insert(0 if data.features.keys() <= data.predictions.keys() else 1, Predictions())
    try:
        inputs_of(table)
        families += [Perceptron(), Logistic(), Network(), Boosting(), Neighbours()]
    except InputError as error:
        table = replace(table, data=replace(data, remarks=(*data.remarks, str(error).rstrip("."))))
    negative, positive = data.label_names
    rows = counted(len(data.labels), "row")
    description = plain(f"A table of {rows}; {data.label} is {positive} (+1) or {negative} (−1).")
    path = Path(table.path) if table.path else None
    name = plain(path.name) if path else "table"
    scenario = Scenario(table, tuple(families), Settings(n=table.usual_n), name=name, title=name)
    return replace(scenario, description=description, path=path)


def read_named(
    named_in: Path, given: Mapping[str, Any], progress: Progress, file: TableFile, shifted: Distribution | None
) -> Laws:
    """The tables that a scenario file names. The keys that are `given` override the file's."""
    table = _read(_find(file, named_in), _keys_of(file) | dict(given), tuple(given), progress)
    first = replace(table, noise=file.noise)
    if not isinstance(shifted, TableFile):
        return first, shifted
    with blame("[shifted]"):
        return _read_shifted(shifted, first, named_in, progress)


def _read_shifted(file: TableFile, first: Table, named_in: Path, progress: Progress) -> tuple[Table, Table]:
    """The first table, now with its later rows, and the table that [shifted] names."""
    path = _find(file, named_in)
    keys = _keys_of(file) | {key: value for key, value in given_keys(first).items() if key in SHARED_KEYS}
    sheet, later_file = open_sheet(path, keys, progress, as_text=False)
    if lost_spellings(sheet, first.data):
        sheet, later_file = open_sheet(path, keys, progress)
    later = read_later(sheet, later_file, first)
    shifted = Table(str(path.absolute()), **keys, noise=file.noise, data=later)
    return replace(first, data=replace(first.data, later=later)), shifted


def _find(file: TableFile, named_in: Path) -> Path:
    """Through a symlink, the table is beside the real scenario file, or else beside the link."""
    if file.path.startswith(SHIPPED):
        return BUILT_IN / Path(file.path.removeprefix(SHIPPED)).name
    places = named_in.resolve().parent / file.path, named_in.parent / file.path
    return next(filter(os.path.exists, places), places[0])


def _read(source: object, keys: Mapping[str, Any], given: tuple[str, ...], progress: Progress) -> Table:
    sheet, file = open_sheet(source, keys, lambda share: progress(share / 2), as_text=False)
    data = read_dataset(sheet, file, lambda share: progress((1 + share) / 2))
    return SplitTable(file.path and str(Path(file.path).absolute()), **keys, data=data, given=given)


def _keys_of(file: TableFile) -> dict[str, Any]:
    return {key: getattr(file, key) for key in (*KEYS, "distinct") if getattr(file, key) is not None}


def as_written(distribution: Distribution, folder: Path | None) -> dict[str, Any]:
    """The keys of any distribution, for a scenario file in this folder."""
    if isinstance(distribution, Table):
        path = _written_path(_path_of(distribution, "saved"), folder)
        distribution = TableFile(path, **_keys_of(distribution), noise=distribution.noise)
    return {key: value for key, value in msgspec.to_builtins(distribution).items() if value is not None}


def given_keys(distribution: Distribution) -> dict[str, Any]:
    """The table keys that came as flags or keywords, which opening the scenario again must repeat."""
    return {key: getattr(distribution, key) for key in distribution.given} if isinstance(distribution, Table) else {}


def table_flags(distribution: Distribution) -> list[str]:
    if isinstance(distribution, Table):
        _path_of(distribution, "named in a command")
    flags = []
    for key, value in given_keys(distribution).items():
        if key == "header":
            flags.append(f"--{key}" if value else f"--no-{key}")
        else:
            flags += [f"--{key}={each}" for each in (value if isinstance(value, tuple) else [value])]
    return flags


def _path_of(table: Table, use: str) -> Path:
    if not table.path:
        raise InputError(f"A table in memory cannot be {use}. Write it to a CSV file, and open that.")
    return Path(table.path)


def _written_path(path: Path, folder: Path | None) -> str:
    """A built-in table goes by its name, which holds on every machine."""
    if path.parent.resolve() == BUILT_IN.resolve():
        return SHIPPED + path.name
    if folder is None:
        return path.name
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return path.resolve().as_posix()
