"""`run --each`: every trial's two risks, written piece by piece, since there may be ten million."""

import json
from collections.abc import Iterator

from tui_erm.core.experiments.summary import Risks
from tui_erm.files.records import as_json

PIECE = 10**5
HEADERS = {"csv": "empirical,true\n", "table": "empirical    true\n"}
ROWS = {"csv": "{!r},{!r}\n", "table": "{:<12.6g} {:.6g}\n"}


def written(risks: Risks, style: str) -> Iterator[str]:
    pieces = [slice(start, start + PIECE) for start in range(0, len(risks.true), PIECE)]
    if style != "json":
        yield HEADERS[style]
        for piece in pieces:
            yield "".join(map(ROWS[style].format, risks.empirical[piece].tolist(), risks.true[piece].tolist()))
        return
    yield json.dumps(as_json(risks.settings), indent=2).removesuffix("\n}")
    for name, values in (("empirical", risks.empirical), ("true", risks.true)):
        yield f',\n  "{name}": ['
        for piece in pieces:
            yield ", " * (piece.start > 0) + json.dumps(as_json(values[piece]))[1:-1]
        yield "]"
    yield "\n}\n"
