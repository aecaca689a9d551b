"""Numbers for a view's sentences, each in the ink of its line."""

from tui_erm.core.numerics.estimate import Probability
from tui_erm.notation import risk, rounded, shortened
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import bare, inked, to_ascii, unbroken, width
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.controls import value_text
from tui_erm.ui.state.scene import Scene

WHOLE_WORLD = "The rows are the whole world"

ROW = 78  # the columns that the words have in the smallest window


def meaning_of(scene: Scene, name: str) -> str:
    """The sentence that a setting's declaration gives it, such as "penalty = 0.1 is how much large weights cost"."""
    if scene.experiment.overrules(name):
        return this_pick(scene)
    setting, value = scene.scenario.setting(name), value_text(scene.scenario, name)
    named = inked(Ink.STRONG, unbroken(f"{setting.symbol} = {value}"))
    if setting.help.startswith("Whether "):
        return f"{named}: when on, {setting.help.removeprefix('Whether ')}"
    return f"{named} is {setting.help[0].lower()}{setting.help[1:]}"


def this_pick(scene: Scene) -> str:
    """What `select` chose for the sample on screen."""
    experiment, shown = scene.experiment, scene.results.shown
    who, symbol = capital(phrases.chooser(scene.settings.select)), scene.scenario.setting(experiment.tuned).symbol
    picked = phrases.setting(experiment.sizes[shown.predictor.picked or 0]) if shown else PENDING
    return f"{who} chooses {symbol}. On this sample it took {inked(Ink.STRONG, picked)}."


def fitting(*versions: str) -> str:
    """The first version that fits in one row, even spelled in ASCII; or else the last."""
    return next((version for version in versions if width(to_ascii(version)) <= ROW), versions[-1])


def share(value: float | None, decimals: int = 0) -> str:
    """A percentage for plain words. It reads 0% or 100% only where that is so."""
    if value is None:
        return PENDING
    points = 100 * value
    if abs(points) < 1e-10:
        return "0%"
    if abs(points) < 9.95 and decimals < 2:
        return f"{rounded(points, 2)}%"
    while float(text := f"{points:.{decimals}f}") == 100 and abs(points - 100) > 1e-10:
        decimals += 1
    return f"{text}%"


def amount(scene: Scene, value: float | None, ink: Ink = Ink.STRONG, decimals: int = 0) -> str:
    """A risk: a percentage under 0/1 loss, and otherwise a plain number. `decimals` tell close ones apart."""
    if value is None or scene.bounded:
        return inked(ink, share(value, decimals if abs(value or 0) >= 0.001 else 0))
    return inked(ink, rounded(value if abs(value) > 1e-12 else 0, max(2, decimals + 1)))


def true_chance(chance: Probability | None) -> str:
    return inked(Ink.TRUE, unbroken(steps.figure(chance)))


def capital(text: str) -> str:
    """Its first letter may come after the mark of an ink."""
    first = bare(text)[:1]
    return text.replace(first, first.upper(), 1)


def cautions(scene: Scene) -> list[str]:
    run = scene.results.run
    return [inked(Ink.STRONG, sentence) for sentence in run.warnings] if run else []


def sample_entry(scene: Scene, how: str = "") -> str:
    """For the details. `how` is the way in which its true risk was found."""
    if not (shown := scene.results.shown):
        return f"This sample: {PENDING}"
    name, empirical = shortened(shown.predictor.name, 26), inked(Ink.EMPIRICAL, risk(shown.empirical))
    true = "" if shown.true is None else f", true {inked(Ink.TRUE, risk(shown.true))}{how and f' ({how})'}"
    return f"This sample: {name}; empirical {empirical}{true}."
