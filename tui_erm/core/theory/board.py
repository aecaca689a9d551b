"""The VC view's board: a few labelled points on a grid, and a cursor."""

from itertools import product
from typing import Annotated, Literal, get_args

import msgspec
from msgspec.structs import replace

from tui_erm.core.theory.shattering import BOARD_POINTS, Labelling, Point, Shapes, labellings, shapes_named
from tui_erm.errors import InputError
from tui_erm.notation import parse_whole, plain

ShapeName = Literal["thresholds", "intervals", "half-planes", "rectangles", "memorizer"]
SHAPES: tuple[ShapeName, ...] = get_args(ShapeName)
COLUMNS, ROWS, MOST_INTERVALS = 17, 9, 5
Column = Annotated[int, msgspec.Meta(ge=0, lt=COLUMNS)]
Row = Annotated[int, msgspec.Meta(ge=0, lt=ROWS)]
Marked = tuple[Column, Row, Literal[-1, 1]]


class Board(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Points are [x, y, label]. The selected point is the one that the keys act on."""

    kind: ShapeName = msgspec.field(name="class", default="half-planes")
    k: Annotated[int, msgspec.Meta(ge=1, le=MOST_INTERVALS)] = 1
    points: Annotated[tuple[Marked, ...], msgspec.Meta(min_length=1, max_length=BOARD_POINTS)] = (
        (4, 2, 1),
        (12, 2, -1),
        (10, 6, -1),
    )
    selected: Annotated[int, msgspec.Meta(ge=0)] = 0

    def __post_init__(self) -> None:
        if self.selected >= len(self.points):
            raise ValueError("`selected` must count one of the points, from 0")

    @classmethod
    def of(cls, kind: str, vc_dimension: int | None) -> "Board":
        """A scenario's class where the board has it, with labels that it can give; or else half-planes."""
        if kind == "thresholds":
            return cls("thresholds", points=((4, 2, -1), (12, 2, 1), (10, 6, 1)))
        if kind == "intervals" and vc_dimension:
            return cls("intervals", min(vc_dimension // 2, MOST_INTERVALS))
        if kind == "memorizer" and vc_dimension is None:  # one with cells has a finite dimension
            return cls("memorizer")
        return cls("rectangles") if kind == "rectangles" else cls()

    @classmethod
    def from_flag(cls, text: str) -> "Board":
        """Read CLASS:K:SELECTED:X,Y,LABEL:X,Y,LABEL…"""
        try:
            kind, k, selected, *points = text.split(":")
            marked = [[parse_whole(number) for number in point.split(",")] for point in points]
            fields = {"class": kind, "k": parse_whole(k), "selected": parse_whole(selected), "points": marked}
            return msgspec.convert(fields, cls)
        except ValueError as error:
            raise InputError(f"--board must look like {cls().to_flag()} ({plain(str(error))}).") from None

    def to_flag(self) -> str:
        points = [f"{x},{y},{label}" for x, y, label in self.points]
        return ":".join([self.kind, str(self.k), str(self.selected), *points])

    @property
    def shapes(self) -> Shapes:
        return shapes_named(self.kind, self.k)

    @property
    def class_name(self) -> str:
        if self.kind == "intervals":
            return f"{self.k} interval{'s' * (self.k > 1)}"
        return "the memorizer" if self.kind == "memorizer" else self.kind

    @property
    def places(self) -> tuple[Point, ...]:
        return tuple((x, y) for x, y, _ in self.points)

    @property
    def labels(self) -> Labelling:
        return tuple(label > 0 for _, _, label in self.points)

    @property
    def possible(self) -> frozenset[Labelling]:
        return labellings(self.shapes, self.places)

    def at(self, x: int, y: int) -> int | None:
        """The point at this place, the selected one first. On a line, only x matters."""
        here = [i for i, place in enumerate(self.places) if place[0] == x and (self.shapes.on_line or place[1] == y)]
        return self.selected if self.selected in here else next(iter(here), None)

    def moved_to(self, x: int, y: int) -> "Board":
        _, old_y, label = self.points[self.selected]
        y = old_y if self.shapes.on_line else min(max(y, 0), ROWS - 1)
        return self._with_selected((min(max(x, 0), COLUMNS - 1), y, label))

    def flipped(self) -> "Board":
        x, y, label = self.points[self.selected]
        return self._with_selected((x, y, -1 if label > 0 else 1))

    def added(self, place: Point | None = None) -> "Board":
        """Add a point there, or else far from the others in both x and the plane."""
        if len(self.points) == BOARD_POINTS:
            raise InputError(f"The board holds at most {BOARD_POINTS} points.")
        x, y = place or max(product(range(1, COLUMNS - 1), range(1, ROWS - 1)), key=self._room)
        return replace(self, points=(*self.points, (x, y, 1)), selected=len(self.points))

    def removed(self) -> "Board":
        if len(self.points) == 1:
            raise InputError("The board keeps at least one point.")
        points = self.points[: self.selected] + self.points[self.selected + 1 :]
        return replace(self, points=points, selected=min(self.selected, len(points) - 1))

    def stumped(self) -> "Board":
        """The next labelling that no member gives."""
        impossible = sorted(set(product((False, True), repeat=len(self.points))) - self.possible)
        if not impossible:
            raise InputError("Every labelling is possible: the class shatters these points. Add one with a.")
        labels = next((labels for labels in impossible if labels > self.labels), impossible[0])
        pairs = zip(self.places, labels, strict=True)
        return replace(self, points=tuple((x, y, 1 if label else -1) for (x, y), label in pairs))

    def _room(self, place: Point) -> tuple[bool, int]:
        x, y = place
        return all(x != a for a, _ in self.places), min((x - a) ** 2 + 4 * (y - b) ** 2 for a, b in self.places)

    def _with_selected(self, point: Marked) -> "Board":
        return replace(self, points=(*self.points[: self.selected], point, *self.points[self.selected + 1 :]))
