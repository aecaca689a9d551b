"""Scenario files: finding, loading and saving them."""

import os
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec

from tui_erm.core.distributions import AnyDistribution
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table, TableFile
from tui_erm.core.learners.exact import AnyFamily
from tui_erm.core.learners.exact.base import Family
from tui_erm.core.learners.exact.predictions import Predictions
from tui_erm.core.learners.exact.stumps import Stumps
from tui_erm.core.scenario import Display, Scenario
from tui_erm.core.settings import SETTINGS, Progress
from tui_erm.errors import InputError
from tui_erm.files.toml import FORMAT, blame, convert, read_toml
from tui_erm.notation import is_arithmetic, our_spelling, plain, quoted

TEACHING_ORDER = ("circle", "threshold", "memorizer", "realisable", "coins", "tradeoff", "intervals")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a checkout keeps it at the top level.
BUILT_IN = _PACKAGE / "scenarios" if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent / "scenarios"


class _File(msgspec.Struct, forbid_unknown_fields=True):
    distribution: AnyDistribution
    families: Annotated[tuple[AnyFamily, ...], msgspec.Meta(min_length=1, max_length=20)] = msgspec.field(name="class")
    title: str = ""
    description: str = ""
    credit: str = ""
    chosen: Annotated[int, msgspec.Meta(ge=1)] = 1
    settings: dict[str, Any] = {}
    screen: Display = Display()


@cache
def built_in() -> dict[str, str]:
    """The title of each built-in scenario, by name."""
    names = dict.fromkeys([*TEACHING_ORDER, *sorted(path.stem for path in BUILT_IN.glob("*.toml"))])
    return {name: read_toml(BUILT_IN / f"{name}.toml")["title"] for name in names}


def load(source: str | os.PathLike[str], label: str | None = None, progress: Progress | None = None) -> Scenario:
    """Open a built-in scenario by name, a scenario file, or a table with the name of its label column."""
    path = Path(source)
    is_built_in = isinstance(source, str) and our_spelling(source) in built_in()
    if label is not None and (is_built_in or path.suffix.lower() == ".toml"):
        raise InputError("--label goes only with a table such as DATA.csv: drop it.")
    if label is not None:
        return _from_table(path, str(label), progress)
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(f"Say which column of {quoted(source)} holds the labels: add --label COLUMN.")
    if is_built_in:
        return replace(_from_file(BUILT_IN / f"{our_spelling(str(source))}.toml", progress), path=None)
    if not path.suffix and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on overlong names
        raise InputError(
            f"There is no scenario {quoted(source)}. Use a .toml file, or one of: {', '.join(built_in())}."
        )
    return _from_file(path, progress)


def _from_file(path: Path, progress: Progress | None) -> Scenario:
    with blame(path):
        tables = read_toml(path)
        _check_kinds(tables)
        file = convert(tables, _File)
        if file.chosen > len(file.families):
            raise InputError(f"`chosen` is {file.chosen}, but the file has only {len(file.families)} [[class]] tables.")
        distribution: Distribution = file.distribution
        if isinstance(distribution, TableFile):
            distribution = _read_table(distribution, path.parent, progress)
        for number, family in enumerate(file.families, 1):
            with blame(f"class {number}"):
                family.on(distribution)
        name = plain(path.stem)
        texts = plain(file.title) or name, " ".join(plain(file.description).split()), plain(file.credit)
        scenario = Scenario(distribution, file.families, chosen=file.chosen - 1, name=name, path=path.absolute())
        scenario = replace(scenario, title=texts[0], description=texts[1], credit=texts[2], display=file.screen)
        with blame("[settings]"):
            return scenario.changed(checked_types(file.settings))


def checked_types(settings: dict[str, Any]) -> dict[str, Any]:
    """A file has types of its own, so a number in quotes or a list is a mistake there."""
    for name, value in settings.items():
        numeric = name in SETTINGS and SETTINGS[name].numeric and not is_arithmetic(str(value))
        if isinstance(value, list | dict) or (numeric and isinstance(value, str | bool)):
            raise InputError(f"`{plain(name)}` must be {'a number' if numeric else 'one value'}, not {quoted(value)}.")
    return settings


def _check_kinds(tables: dict[str, Any]) -> None:
    """Name the choices, which msgspec's own message would not."""
    classes = tables.get("class")
    for place, union, entries in (
        ("distribution", AnyDistribution, [tables.get("distribution")]),
        ("class", AnyFamily, classes if isinstance(classes, list) else []),
    ):
        kinds = [each.__struct_config__.tag for each in get_args(union)]
        for entry in entries:
            if isinstance(entry, dict) and entry.get("kind") not in kinds:
                found = f"is {quoted(entry['kind'])}" if "kind" in entry else "is missing"
                raise InputError(f"The {place}'s `kind` {found}. Choose from: {', '.join(kinds)}.")


def _read_table(file: TableFile, folder: Path, progress: Progress | None) -> Table:
    from tui_erm.files.tables import read_dataset

    shipped = file.path.removeprefix("built-in:")
    path = folder / file.path if shipped == file.path else BUILT_IN / Path(shipped).name
    data = read_dataset(path, file.label, progress=progress)
    return Table(str(path.absolute()), file.label, data, noise=file.noise)


def _from_table(path: Path, label: str, progress: Progress | None) -> Scenario:
    table = _read_table(TableFile(str(path), label), Path(), progress)
    data = table.data
    families: list[Family] = [Stumps()] if data.features else []
    if data.predictions:
        families.insert(0 if data.features.keys() <= data.predictions.keys() else len(families), Predictions())
    negative, positive = data.label_names
    description = f"{len(data.labels):,} rows are the population; {data.label} is {positive} (+1) or {negative} (−1)."
    name = plain(path.name)
    return Scenario(table, tuple(families), name=name, title=name, description=plain(description), path=path.absolute())


def to_toml(scenario: Scenario, folder: Path) -> str:
    """A file, to be kept in this folder, that reopens as this scenario."""
    import tomli_w

    distribution = scenario.distribution
    if isinstance(distribution, Table):
        distribution = TableFile(
            _relative(Path(distribution.path), folder), distribution.label, noise=distribution.noise
        )
    tables = {
        "format": FORMAT,
        "title": scenario.title,
        "description": scenario.description,
        "credit": scenario.credit or None,
        "chosen": scenario.chosen + 1,
        "distribution": msgspec.to_builtins(distribution),
        "class": [_without_none(msgspec.to_builtins(family)) for family in scenario.families],
        "settings": asdict(scenario.settings),
        "screen": msgspec.to_builtins(scenario.display) or None,
    }
    return tomli_w.dumps(_without_none(tables))


def _without_none(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _relative(path: Path, folder: Path) -> str:
    """A built-in table goes by its name, which holds on every machine."""
    if path.parent == BUILT_IN:
        return f"built-in:{path.name}"
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
