"""The distributions that a scenario file can name. A new one is one file, and one entry here."""

from tui_erm.core.distributions.blobs import Blobs
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.coins import Tosses
from tui_erm.core.distributions.curve import Curve
from tui_erm.core.distributions.gaussians import Gaussians
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.distributions.square import Square
from tui_erm.core.distributions.table import TableFile
from tui_erm.core.distributions.uniform import Uniform

AnyDistribution = Uniform | Circle | Gaussians | Tosses | TableFile | Square | Blobs | Curve | RandomLabels
