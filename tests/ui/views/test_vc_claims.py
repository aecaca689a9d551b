"""Whatever the VC view says is true of its board."""

import random
from dataclasses import replace
from math import comb

from tests.support.claims import Claims
from tests.support.screens import blank, opened, pressed
from tests.support.view_claims import check, number

claims = Claims()
that = claims.that


def board(scene):
    return scene.scenario.display.board


def size(scene):
    return len(board(scene).points)


def dimension(scene):
    return {"thresholds": 1, "intervals": 2 * board(scene).k, "half-planes": 3, "rectangles": 4}.get(board(scene).kind)


def sauer(scene):
    return sum(comb(size(scene), i) for i in range((dimension(scene) or size(scene)) + 1))


def growth(scene):
    return size(scene) ** 2 - size(scene) + 2 if board(scene).kind == "half-planes" else sauer(scene)


def counts(scene, given, every):
    return (number(given), number(every)) == (len(board(scene).possible), 2 ** size(scene))


that(r"^Yes", lambda s: board(s).shapes.member(board(s).places, board(s).labels))
that(r"^No\.", lambda s: not board(s).shapes.member(board(s).places, board(s).labels))
that(r"(?:these|label) # point", lambda s, n: number(n) == size(s))
that(r"shatters .* all # labellings", lambda s, every: counts(s, every, every))
that(r"only # of the # labellings", lambda s, given, every: counts(s, given, every) and given != every)
that(r"get # of # labellings", counts)
that(r"There are # ways", lambda s, every: number(every) == 2 ** size(s))
that(r"can # intervals? give", lambda s, k: number(k) == board(s).k)
that(r"VC dimension is (\w+)", lambda s, text: text == str(dimension(s) or "infinite"))
that(r"g\(#\) = #", lambda s, n, most: (number(n), number(most)) == (size(s), growth(s)))
that(r"allows #", lambda s, most: number(most) == sauer(s) >= len(board(s).possible))
that(r"u for labels that no rule gives", lambda s: len(board(s).possible) < 2 ** size(s))
that(r"not this one", lambda s: board(s).labels not in board(s).possible)


def test_every_sentence_is_true():
    rng, state, scenes = random.Random(0), opened("threshold", "vc"), []
    for _ in range(150):
        state = pressed(state, rng.choice(["a", "a", "del", "del", "y", "u", "c", "c", "k", "tab", "left", "up"]))
        hidden = replace(state, scenario=state.scenario.showing(truth=False))
        scenes += [blank(state), blank(hidden)]
    check(claims, scenes)
