"""Results as strict JSON and as CSV."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from tui_erm.core.numerics.estimate import Probability
from tui_erm.notation import plain


def as_json(result: object) -> Any:
    """Any result as plain dictionaries, lists and numbers: just what `--format json` prints."""
    if isinstance(result, Probability):
        return {name: as_json(getattr(result, name)) for name in ("value", "low", "high", "method", "log10")}
    if isinstance(result, Struct):
        record = {field.encode_name: as_json(getattr(result, field.name)) for field in structs.fields(result)}
        return record.pop("settings", {}) | record
    if isinstance(result, Mapping):
        return {str(key): as_json(value) for key, value in result.items()}
    if hasattr(result, "tolist"):
        return as_json(result.tolist())
    if isinstance(result, list | tuple):
        return [as_json(value) for value in result]
    return None if isinstance(result, float) and not math.isfinite(result) else result


def flatten(record: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested keys joined by dots."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {f"{prefix}{key}": value}
    return flat


def records_to_csv(records: Iterable[Mapping[str, Any]]) -> str:
    rows = [flatten(record) for record in records]
    names = list(dict.fromkeys(name for row in rows for name in row))
    # A null in one row may be a whole estimate in another.
    names = [name for name in names if not any(other.startswith(f"{name}.") for other in names)]
    return to_csv(names, ([row.get(name) for name in names] for row in rows))


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return _inert("; ".join(map(str, value)))
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
