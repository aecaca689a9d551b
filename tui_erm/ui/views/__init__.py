"""The views, in the order of their keys. A new one is one file, one entry here, and its name in `settings`."""

from tui_erm.core.settings import ViewName
from tui_erm.ui.state import pacing
from tui_erm.ui.state.state import State
from tui_erm.ui.views.bounds import BoundsView
from tui_erm.ui.views.errors import ErrorsView
from tui_erm.ui.views.gap import GapView
from tui_erm.ui.views.proof import ProofView
from tui_erm.ui.views.risk import RiskView
from tui_erm.ui.views.train import TrainView
from tui_erm.ui.views.vc import VCView
from tui_erm.ui.views.view import View

VIEWS: dict[ViewName, View] = {
    "risk": RiskView(),
    "gap": GapView(),
    "proof": ProofView(),
    "errors": ErrorsView(),
    "vc": VCView(),
    "train": TrainView(),
    "bounds": BoundsView(),
}


def view_of(state: State) -> View:
    return VIEWS[state.scenario.display.view]


def applies(state: State) -> bool:
    return view_of(state).obstacle(state.scenario) is None


def paced(state: State) -> State:
    """Only a view that shows samples opens slowly."""
    ramping = state.pace.rate == pacing.RAMP and not state.pace.paused
    return pacing.refilled(state) if ramping and not view_of(state).shows_sample else state
