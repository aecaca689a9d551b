"""How rich a learner's class is, which is all that a bound may know of it."""

from msgspec import Struct

from tui_erm.core.theory.size import Size


class Capacity(Struct, frozen=True):
    """Whatever is not known is None. A class that is `unbounded` is known to shatter any number of points."""

    size: Size | None = None
    vc_dimension: int | None = None  # or an upper limit on it
    unbounded: bool = False
    counted: str = ""  # how a size or a dimension was reached, such as "65 weights of 32 bits"

    @property
    def finite(self) -> bool:
        return self.size is not None and self.size.finite


UNKNOWN = Capacity()
