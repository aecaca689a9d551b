"""The help page: both lectures' terms and symbols, and every key."""

from tui_erm.ui.screen.actions import available
from tui_erm.ui.state.state import State
from tui_erm.ui.views import VIEWS

TERMS = """\
ERM (empirical risk minimisation) picks, from a class H, a hypothesis with the fewest errors on a sample.

Two introductory lectures write these differently: A, on overfitting, and B, on uniform convergence.

Here                    Lecture A     Lecture B     Also called
sample S of N points    S, N          T_m, m        training set
true risk R(h)          L_{D,f}(h)    R(p, h)       generalisation error
empirical risk R_S(h)   L_S(h)        R-hat(T_m,h)  training error
ERM's choice h_S        h_S           h_m
labels −1, +1           0, 1          −1, +1

gap         |R − R_S|, the generalisation gap
ε, 1 − δ    the accuracy and the confidence that we ask for
|H|         how many hypotheses there are; fixing H is inductive bias
failure     ERM's true risk exceeds the best in H by more than ε
realisable  some member of H has true risk 0
bad         true risk over ε; a misleading sample hides a bad h
Bayes risk  the least risk of any rule at all
errors      approximation: best in H − Bayes. estimation: ERM − best
LLN, ULLN   the law of large numbers, for one h or for all of H at once
vacuous     a bound over 1, which says nothing
shatter     give points every labelling. VC dimension: the most points
SRM         structural risk minimisation: empirical risk plus a penalty

± gives a 95% interval; "sampled" means importance-sampled.
"""
GLYPHS = "Charts need braille (⣠⠞⠙⢦). If your font lacks it, press g on the main screen, or start with --ascii.\n"


def help_text(state: State) -> str:
    scenario, view = state.scenario, VIEWS[state.scenario.display.view]
    keys = [f"{action.keys[0]:<11}{action.title}" for action in available(state) if action.keys]
    keys += ["mouse      Click keys, tabs and points; drag sliders"]
    about = " ".join(filter(None, [f"{scenario.title}.", scenario.description, scenario.credit]))
    glyphs = "Drawing in ASCII. Press g on the main screen for braille charts.\n" if state.look.ascii else GLYPHS
    return "\n".join([*scenario.notes, f"{view.name} view. {view.guide}\n", glyphs, TERMS, *keys, "", about])
