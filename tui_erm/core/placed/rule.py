"""A rule that the user placed by hand, as it is typed and stored."""

from msgspec import Struct

from tui_erm import notation
from tui_erm.errors import InputError

NUMBERS = {
    "threshold": ("from",),  # +1 from there up
    "disc": ("area",),  # +1 inside the concentric disc
    "rectangle": ("left", "right", "bottom", "top"),
    "line": ("degrees", "offset"),  # +1 from `offset` on, in the direction of that angle from the x axis
}
VC_DIMENSIONS = {"threshold": 1, "disc": 1, "rectangle": 4, "line": 3}
LARGEST = 1e13


class Placed(Struct, frozen=True):
    kind: str
    numbers: tuple[float, ...]

    @classmethod
    def parse(cls, text: str) -> "Placed":
        """Read threshold:170 or rectangle:-0.5,0.5,0,1."""
        kind, _, listed = text.strip().lower().partition(":")
        if kind not in NUMBERS or listed.count(",") + 1 != len(NUMBERS[kind]):
            forms = "; ".join(f"{name}:{','.join(names).upper()}" for name, names in NUMBERS.items())
            raise InputError(f"{notation.quoted(text)} is not a rule. Write one of {forms}")
        numbers = tuple(notation.parse_real(number) for number in listed.split(","))
        if max(map(abs, numbers)) > LARGEST:
            raise InputError(f"a rule's numbers must lie within ±{notation.real(LARGEST)}")
        if kind == "rectangle" and (numbers[0] > numbers[1] or numbers[2] > numbers[3]):
            raise InputError("a rectangle's left must not pass its right, nor its bottom its top")
        if kind == "disc" and numbers[0] < 0:
            raise InputError("a disc's area cannot be negative")
        return cls(kind, numbers)

    def __str__(self) -> str:
        return f"{self.kind}:{','.join(map(notation.exactly, self.numbers))}"
