"""The views, in the order of their keys. A new one is one file, one entry here, and its name in `settings`."""

from tui_erm.screen.scene import View
from tui_erm.screen.views import errors, gap, proof, risk, vc
from tui_erm.settings import ViewName

VIEWS: dict[ViewName, View] = {
    "risk": risk.VIEW,
    "gap": gap.VIEW,
    "proof": proof.VIEW,
    "errors": errors.VIEW,
    "vc": vc.VIEW,
}
