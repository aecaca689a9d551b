"""Ready-made results, kept as JSON, so that a snapshot changes only when the drawing does."""

import importlib
import json

import msgspec
import numpy as np
from msgspec.structs import replace

from tui_erm.core.live.results import settle
from tui_erm.core.live.shown import Scores
from tui_erm.ui.screen import layout

# These hold functions, so they cannot be kept. They come from one seeded sample, which no cost or budget affects.
OF_ONE_SAMPLE = frozenset({"shown", "profile"})


def _to_json(value):
    if isinstance(value, np.ndarray):
        return {"array": value.tolist(), "dtype": value.dtype.str}
    if isinstance(value, dict):
        return {"pairs": [[_to_json(key), _to_json(each)] for key, each in value.items()]}
    if isinstance(value, list | tuple):
        return [_to_json(each) for each in value]
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.fields(value)
        named = {field.name: _to_json(getattr(value, field.name)) for field in fields}
        return {"class": f"{type(value).__module__}:{type(value).__name__}", "fields": named}
    return value.item() if isinstance(value, np.generic) else value


def _from_json(value):
    if isinstance(value, list):
        return tuple(map(_from_json, value))
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return np.array(value["array"], value["dtype"])
    if "pairs" in value:
        return dict(_from_json(value["pairs"]))
    module, name = value["class"].split(":")
    kind = getattr(importlib.import_module(module), name)
    return kind(**{field: _from_json(each) for field, each in value["fields"].items()})


def recorded_results(state, path, may_record):
    """The results kept at the path. With `may_record`, missing ones are simulated: delete a file to renew it."""
    question = layout.question(state)
    if may_record and not path.exists():
        results = settle(question)
        kept = {part: _to_json(getattr(results, part)) for part in sorted(question.parts - OF_ONE_SAMPLE)}
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(kept, separators=(",", ":")) + "\n", "utf-8")
    kept = json.loads(path.read_text("utf-8"))
    live = settle(replace(question, parts=question.parts & OF_ONE_SAMPLE))
    parts = {part: _from_json(kept[part]) for part in question.parts - OF_ONE_SAMPLE}
    scores = Scores.of(parts["run"]) if parts.get("run") else None
    return replace(live, question=question, scores=scores, **parts)
