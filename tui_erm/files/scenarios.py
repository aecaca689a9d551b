"""Scenario files: finding, loading and saving them."""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
from msgspec.structs import replace

from tui_erm.core.distributions import AnyDistribution
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table, TableFile
from tui_erm.core.learners.registry import ALL_SETTINGS, AnyFamily
from tui_erm.core.population import changed_by_file
from tui_erm.core.scenario import Display, Scenario, stored
from tui_erm.core.settings import Progress, Settings
from tui_erm.errors import InputError, SettingError
from tui_erm.files import BUILT_IN
from tui_erm.files.tables.scenario import Laws, as_written, open_table, read_named
from tui_erm.files.toml import FORMAT, blame, convert, read_toml
from tui_erm.notation import is_arithmetic, our_spelling, plain, quoted

TEACHING_ORDER = ("circle", "threshold", "memorizer", "realisable", "coins", "tradeoff", "intervals")

FindRows = Callable[[TableFile, Distribution | None], Laws]  # as a file names them, with their rows


class _File(msgspec.Struct, forbid_unknown_fields=True):
    distribution: AnyDistribution
    families: Annotated[tuple[AnyFamily, ...], msgspec.Meta(min_length=1, max_length=20)] = msgspec.field(name="class")
    shifted: AnyDistribution | None = None
    title: str = ""
    description: str = ""
    credit: str = ""
    x_name: Annotated[str, msgspec.Meta(min_length=1, max_length=16)] = "x"
    y_name: Annotated[str, msgspec.Meta(min_length=1, max_length=16)] = "y"
    chosen: Annotated[int, msgspec.Meta(ge=1)] = 1
    settings: dict[str, Any] = {}
    screen: Display = Display()


@cache
def built_in() -> dict[str, str]:
    """The title of each built-in scenario, by name."""
    names = dict.fromkeys([*TEACHING_ORDER, *sorted(path.stem for path in BUILT_IN.glob("*.toml"))])
    return {name: read_toml(BUILT_IN / f"{name}.toml")["title"] for name in names}


def load(source: object, keys: Mapping[str, Any] = {}, progress: Progress = lambda _: None) -> Scenario:
    """Open a built-in scenario by name, a scenario file, or a table. `keys` say how to read the table."""
    if isinstance(source, str) and our_spelling(source) in built_in():
        name = our_spelling(source)
        return replace(_from_file(BUILT_IN / f"{name}.toml", keys, progress) if keys else _shipped(name), path=None)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        is_pipe = os.path.exists(path) and path.is_fifo()  # noqa: PTH110 - Path.exists raises on overlong names
        if is_scenario_file(path) or (is_pipe and not keys):
            return _from_file(path, keys, progress)
        if not path.suffix and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on overlong names
            choices = ", ".join(built_in())
            raise InputError(f"There is no scenario {quoted(source)}. Use a .toml file, or one of: {choices}.")
    return open_table(source, keys, progress)


def is_scenario_file(path: Path) -> bool:
    """By its suffix, or else by the line that every scenario file holds, whatever name it was saved under."""
    if path.suffix.lower() == ".toml":
        return True
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 - Path.is_file raises on overlong names
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return bool(re.search(r"(?m)^[ \t]*format[ \t]*=[ \t]*\d+[ \t]*(#|$)", file.read(10_000)))


@cache
def _shipped(name: str) -> Scenario:
    """Read once, so that its table is the same table wherever it is opened."""
    return _from_file(BUILT_IN / f"{name}.toml", {}, lambda _: None)


def _from_file(path: Path, keys: Mapping[str, Any], progress: Progress) -> Scenario:
    with blame(path):
        scenario = from_tables(read_toml(path), plain(path.stem), partial(read_named, path, keys, progress))
        if keys and not isinstance(scenario.distribution, Table):
            raise SettingError(f"`{next(iter(keys))}` goes only with a table such as DATA.csv: drop it.")
    return replace(scenario, path=path.absolute())


def from_tables(tables: dict[str, Any], name: str, find_rows: FindRows) -> Scenario:
    """The scenario that a file describes. Only `find_rows` follows the paths in it."""
    if isinstance(tables.get("class"), list):
        tables = tables | {"class": [_respelled(entry) for entry in tables["class"]]}
    _check_kinds(tables)
    file = convert(tables, _File)
    if file.chosen > len(file.families):
        raise InputError(f"`chosen` is {file.chosen}, but the file has only {len(file.families)} [[class]] tables.")
    distribution: Distribution = file.distribution
    shifted: Distribution | None = file.shifted
    if isinstance(distribution, TableFile):
        distribution, shifted = find_rows(distribution, shifted)
    with blame("[shifted]"):
        shifted = shifted and _checked_shift(shifted, distribution)
    for number, family in enumerate(file.families, 1):
        with blame(f"class {number}"):
            family.check()
            family.learner(distribution)
    texts = plain(file.title) or name, " ".join(plain(file.description).split()), plain(file.credit)
    settings = Settings(n=distribution.usual_n)
    scenario = Scenario(distribution, file.families, settings, file.chosen - 1, name, shifted=shifted)
    scenario = replace(scenario, title=texts[0], description=texts[1], credit=texts[2], display=file.screen)
    x_name, y_name = (" ".join(plain(each).split()) for each in (file.x_name, file.y_name))
    scenario = replace(scenario, x_name=x_name, y_name=y_name)
    with blame("[settings]"):
        return changed_by_file(scenario, checked_types(file.settings), "the proof" * (file.screen.view == "proof"))


def _checked_shift(shifted: Distribution, distribution: Distribution) -> Distribution:
    if shifted.kind != distribution.kind:
        raise InputError(f"Its `kind` must be that of [distribution], '{distribution.kind}'.")
    try:
        distribution.mixed_with(shifted, 0.5)
    except NotImplementedError:
        raise InputError(f"The distribution '{distribution.kind}' has nothing that could shift: drop it.") from None
    return shifted


def checked_types(settings: dict[str, Any]) -> dict[str, Any]:
    """A file has types of its own, so a number in quotes or a list is a mistake there."""
    for name, value in settings.items():
        numeric = name in ALL_SETTINGS and ALL_SETTINGS[name].numeric and not is_arithmetic(str(value))
        if isinstance(value, list | dict) or (numeric and isinstance(value, str | bool)):
            raise InputError(f"`{plain(name)}` must be {'a number' if numeric else 'one value'}, not {quoted(value)}.")
    return settings


def _respelled(entry: object) -> object:
    """A [[class]] table, with its keys and its kind in our spelling."""
    if not isinstance(entry, dict):
        return entry
    return {our_spelling(key): our_spelling(str(value)) if key == "kind" else value for key, value in entry.items()}


def _check_kinds(tables: dict[str, Any]) -> None:
    """Name the choices, which msgspec's own message would not."""
    classes = tables.get("class")
    for place, union, entries in (
        ("distribution", AnyDistribution, [tables.get("distribution")]),
        ("shifted distribution", AnyDistribution, [tables.get("shifted")]),
        ("class", AnyFamily, classes if isinstance(classes, list) else []),
    ):
        kinds = [each.__struct_config__.tag for each in get_args(union)]
        for entry in entries:
            if isinstance(entry, dict) and entry.get("kind") not in kinds:
                found = f"is {quoted(entry['kind'])}" if "kind" in entry else "is missing"
                raise InputError(f"The {place}'s `kind` {found}. Choose from: {', '.join(kinds)}.")


def to_toml(scenario: Scenario, folder: Path | None) -> str:
    """A file, to be kept in this folder, that reopens as this scenario. With None, it names no folder at all."""
    import tomli_w

    for family in scenario.families:
        if family.from_python:
            raise InputError(f"The class '{family.kind}' exists only in Python, so a scenario file cannot hold it.")
    settings = {name: scenario.value(name) for name in (*Settings.__struct_fields__, "population")}
    tables = {
        "format": FORMAT,
        "title": scenario.title,
        "description": scenario.description,
        "credit": scenario.credit or None,
        "x_name": None if scenario.x_name == "x" else scenario.x_name,
        "y_name": None if scenario.y_name == "y" else scenario.y_name,
        "chosen": scenario.chosen + 1,
        "distribution": as_written(scenario.distribution, folder),
        "shifted": scenario.shifted and as_written(scenario.shifted, folder),
        "class": [_without_none(msgspec.to_builtins(family)) for family in scenario.families],
        "settings": _without_none({name: stored(value) for name, value in settings.items()}),
        "screen": msgspec.to_builtins(scenario.display) or None,
    }
    return tomli_w.dumps(_without_none(tables))


def _without_none(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}
