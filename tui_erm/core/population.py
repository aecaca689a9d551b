"""Turning `population` on for what cannot do without it, and saying so."""

from collections.abc import Mapping

from msgspec.structs import replace

from tui_erm.core.scenario import Scenario, Unasked
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import whole


def needing_population(scenario: Scenario, what: str) -> Scenario:
    """A later change can still turn it off."""
    if scenario.distribution.known:
        return scenario
    why = f"Population is on, as {what} needs it"
    return replace(scenario.changed({"population": True}), unasked=Unasked("population", why))


def changed_by_file(scenario: Scenario, changes: Mapping[str, object], needy: str = "") -> Scenario:
    """The settings of a file or a lesson's step. If they are silent on `population`, it comes on where needed.

    `needy` names whatever on its screen needs a known distribution.
    """
    if changes.get("population") is not None or scenario.distribution.known:
        return scenario.changed(changes)
    n = SETTINGS["n"].parse(changes.get("n", scenario.n_after(changes)))
    if n > scenario.distribution_after(changes).largest_n:
        needy = f"the saved N = {whole(n)}"
    return (needing_population(scenario, needy) if needy else scenario).changed(changes)
