"""What the server remembers of each guest, present or not."""

from collections import OrderedDict
from collections.abc import Container
from itertools import count

from msgspec import Struct, field

from tui_erm.ui.state.together import Result

SEATS_FOR_EACH_PLACE = 10  # so that a class can come and go many times over before anyone is forgotten


class Seat(Struct):
    number: int  # from 1, in order of first arrival
    place: bytes | None = None
    # By step, in a class that is led
    guesses: dict[int, tuple[float | None, ...]] = field(default_factory=dict)
    results: dict[int, Result] = field(default_factory=dict)


class Seats:
    """A seat belongs to whoever holds its ticket, which is a secret."""

    def __init__(self, max_guests: int) -> None:
        self._most = SEATS_FOR_EACH_PLACE * max_guests
        self._seats = OrderedDict[str, Seat]()
        self._numbers = count(1)

    def __contains__(self, ticket: str) -> bool:
        return ticket in self._seats

    def take(self, ticket: str, present: Container[str]) -> Seat:
        """If there are too many, the one whose guest has been away longest goes."""
        if ticket not in self._seats:
            if len(self._seats) >= self._most:
                del self._seats[next(each for each in self._seats if each not in present)]
            self._seats[ticket] = Seat(next(self._numbers))
        return self._seats[ticket]

    def leave(self, ticket: str) -> None:
        self._seats.move_to_end(ticket)

    def guesses(self, index: int) -> tuple[float | None, ...]:
        """Sorted, as the results are, so that nothing tells whose each is."""
        found = [guess for seat in self._seats.values() for guess in seat.guesses.get(index, ())]
        return tuple(sorted(found, key=lambda guess: (guess is None, guess)))

    def results(self, index: int) -> tuple[Result, ...]:
        found = [seat.results[index] for seat in self._seats.values() if index in seat.results]
        return tuple(sorted(found, key=lambda result: result.value))
