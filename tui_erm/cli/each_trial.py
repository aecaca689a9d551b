"""`run --each`: every trial's two risks, written piece by piece, since there may be ten million."""

import json
from collections.abc import Iterator

import msgspec

from tui_erm.core.experiments.summary import Risks
from tui_erm.core.settings import Progress
from tui_erm.files.records import as_json

PIECE = 10**5
HEADERS = {"csv": "empirical,true\n", "table": "empirical    true\n"}
ROWS = {"csv": "{!r},{!r}\n", "table": "{:<12.6g} {:.6g}\n"}


def written(risks: Risks, style: str, progress: Progress) -> Iterator[str]:
    pieces = [slice(start, start + PIECE) for start in range(0, len(risks.true), PIECE)]
    if style != "json":
        yield HEADERS[style]
        for done, piece in enumerate(pieces):
            progress(done / len(pieces))
            yield "".join(map(ROWS[style].format, risks.empirical[piece].tolist(), risks.true[piece].tolist()))
        return
    yield json.dumps(as_json(risks.settings), indent=2).removesuffix("\n}")
    for half, (name, values) in enumerate((("empirical", risks.empirical), ("true", risks.true))):
        yield f',\n  "{name}": ['
        for done, piece in enumerate(pieces):
            progress((half + done / len(pieces)) / 2)
            listed = msgspec.json.encode(values[piece].tolist()).decode()  # with null for what is not finite
            yield ("," if done else "") + listed[1:-1]
        yield "]"
    yield "\n}\n"
