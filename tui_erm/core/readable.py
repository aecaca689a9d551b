"""How a result shows itself at a Python prompt and in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from tui_erm.notation import rounded


class Readable:
    """A result that gives its few main numbers. Name it before `Struct`, so that this repr is the one used."""

    __slots__ = ()

    def headline(self) -> Mapping[str, object]:
        raise NotImplementedError

    def __repr__(self) -> str:
        parts = ", ".join(f"{name}={_short(value)}" for name, value in self.headline().items() if value is not None)
        return f"{type(self).__name__}({parts})"

    def _repr_html_(self) -> str:
        rows = [(name, value) for name, value in self.headline().items() if value is not None]
        return html_table((type(self).__name__, ""), rows)


def html_table(header: Sequence[str], rows: Iterable[Iterable[object]], notes: Iterable[str] = ()) -> str:
    lines = ["".join(f"<th>{escape(name)}</th>" for name in header)]
    lines += ["".join(f"<td>{escape(_short(cell))}</td>" for cell in row) for row in rows]
    below = "<br/>".join(map(escape, notes))
    caption = f'<caption style="caption-side: bottom; text-align: left">{below}</caption>' if below else ""
    return f"<table>{caption}" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _short(value: object) -> str:
    return rounded(value, 4) if isinstance(value, float) else "" if value is None else str(value)
