"""The views, in the order of their keys. A new one is one file, one entry here, and its name in `settings`."""

from tui_erm.core.settings import ViewName
from tui_erm.ui.views import errors, gap, proof, risk, vc
from tui_erm.ui.state.scene import View

VIEWS: dict[ViewName, View] = {
    "risk": risk.VIEW,
    "gap": gap.VIEW,
    "proof": proof.VIEW,
    "errors": errors.VIEW,
    "vc": vc.VIEW,
}
