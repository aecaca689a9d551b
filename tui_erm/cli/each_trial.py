"""`run --each`: every trial's risks, written piece by piece, since there may be ten million."""

import json
from collections.abc import Iterator

import msgspec

from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.settings import Progress
from tui_erm.core.studies.summary import Risks
from tui_erm.files.records import as_json

PIECE = 10**5
WIDTH = 12  # of a column for people


def written(risks: Risks, style: str, progress: Progress) -> Iterator[str]:
    columns = {"empirical": risks.empirical, "true": risks.true, "unseen": risks.unseen}
    if style == "json":
        return _as_json(risks, columns, progress)
    return _as_rows({name: values for name, values in columns.items() if values is not None}, style, progress)


def _pieces(count: int) -> list[slice]:
    return [slice(start, start + PIECE) for start in range(0, count, PIECE)]


def _listed(values: Floats) -> str:
    """With commas between them, and null for what is not finite. It is several times as fast as `repr`."""
    return msgspec.json.encode(values.tolist()).decode()[1:-1]


def _as_json(risks: Risks, columns: dict[str, Floats | None], progress: Progress) -> Iterator[str]:
    yield json.dumps(as_json(risks.settings), indent=2).removesuffix("\n}")
    pieces, lists = _pieces(len(risks.true)), sum(values is not None for values in columns.values())
    for place, (name, values) in enumerate(columns.items()):
        if values is None:
            yield f',\n  "{name}": null'
            continue
        yield f',\n  "{name}": ['
        for done, piece in enumerate(pieces):
            progress((place + done / len(pieces)) / lists)
            yield ("," if done else "") + _listed(values[piece])
        yield "]"
    yield "\n}\n"


def _as_rows(columns: dict[str, Floats], style: str, progress: Progress) -> Iterator[str]:
    pieces = _pieces(len(columns["true"]))
    yield (",".join(columns) if style == "csv" else " ".join(name.ljust(WIDTH) for name in columns).rstrip()) + "\n"
    for done, piece in enumerate(pieces):
        progress(done / len(pieces))
        parts = [values[piece] for values in columns.values()]
        yield _csv_rows(parts) if style == "csv" else _aligned_rows(parts)


def _csv_rows(columns: list[Floats]) -> str:
    cells = [_listed(values).replace("null", "").split(",") for values in columns]
    return "\n".join(map(",".join, zip(*cells, strict=True))) + "\n"


def _aligned_rows(columns: list[Floats]) -> str:
    row = f"{{:<{WIDTH}.6g}} " * (len(columns) - 1) + "{:.6g}\n"
    return "".join(map(row.format, *(values.tolist() for values in columns))).replace("nan", "none")
