"""The keys that say how to read a table."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.table import TableFile
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError, SettingError
from tui_erm.files.tables.frames import named_columns, sheet_of
from tui_erm.files.tables.rows import read_sheet
from tui_erm.files.tables.sheet import Sheet
from tui_erm.notation import quoted

KEYS = ("label", "positive", "ignore", "use", "header", "decimal", "encoding")
FILE_KEYS = ("header", "encoding")  # a table in memory has no use for these


def table_keys(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the keywords that are given and are a table's, in the types that a scenario file can hold."""
    keys = {key: keywords[key] for key in KEYS if keywords.get(key) is not None}
    for key in keys.keys() & {"label", "encoding"}:
        keys[key] = str(keys[key])
    for key in keys.keys() & {"positive", "ignore", "use"}:
        is_list = isinstance(keys[key], Iterable) and not isinstance(keys[key], str)
        items = tuple(map(str, keys[key] if is_list else [keys[key]]))
        keys[key] = items[0] if key == "positive" and len(items) == 1 else items
    if "header" in keys:
        if not isinstance(keys["header"], bool | np.bool_):
            raise SettingError(f"`header` is {quoted(keys['header'])}. It must be True or False.")
        keys["header"] = bool(keys["header"])
    if keys.get("decimal", ".") not in (".", ","):
        raise SettingError(f"`decimal` is {quoted(keys['decimal'])}. It must be '.' or ','.")
    return keys


def open_sheet(
    source: object, keys: Mapping[str, Any], progress: Progress, as_text: bool = True
) -> tuple[Sheet, TableFile]:
    """A file's columns, or those of a table in memory, and how to read them."""
    path = os.fsdecode(source) if isinstance(source, str | os.PathLike) else None
    if "\0" in (path or ""):
        raise InputError("A file's name cannot hold a NUL character.")
    file = TableFile(path or "", **{"label": "", **keys})
    if path is not None:
        return read_sheet(file, progress, as_text), file
    named = named_columns(source)
    if named is None:
        kind = type(source).__name__
        raise InputError(f"Give a name, a path, or a pandas or polars DataFrame, not an object of type {kind}.")
    if unused := [key for key in FILE_KEYS if key in keys]:
        raise SettingError(f"`{unused[0]}` goes only with a file, not with a table in memory.")
    is_frame = hasattr(source, "columns")  # and no dictionary
    return replace(sheet_of("The table", named, file.ignore), frame=source if is_frame else None), file
