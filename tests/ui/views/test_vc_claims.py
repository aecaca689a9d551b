"""Whatever the VC view says is true of its board."""

import random
from itertools import combinations, pairwise
from math import comb

from msgspec.structs import replace

from tests.support.claims import Claims
from tests.support.screens import blank, opened, pressed
from tests.support.view_claims import check, number
from tui_erm.core.theory.board import SHAPES, Board

claims = Claims()
that = claims.that


def board(scene):
    return scene.scenario.board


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


def marked(scene, glyph):
    on_line = board(scene).kind in ("thresholds", "intervals")
    return [(x, 0 if on_line else y) for x, y, label in board(scene).points if (label > 0) == (glyph == "+")]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def is_between(scene, one, two):
    pairs = list(combinations(sorted(marked(scene, two)), 2))
    return any(turn(a, b, p) == 0 and a < p < b for p in marked(scene, one) for a, b in pairs)


def is_in_triangle(scene, one, three):
    triangles = list(combinations(marked(scene, three), 3))
    turns = ([turn(a, b, p), turn(b, c, p), turn(c, a, p)] for p in marked(scene, one) for a, b, c in triangles)
    return any(min(each) > 0 or max(each) < 0 for each in turns)


def joins_cross(scene):
    pairs = [(*plus, *o) for plus in combinations(marked(scene, "+"), 2) for o in combinations(marked(scene, "o"), 2)]
    return any(turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0 for a, b, c, d in pairs)


def runs(scene):
    return 1 + sum(any(a < o < b for o in marked(scene, "o")) for a, b in pairwise(sorted(marked(scene, "+"))))


def box_holds_an_o(scene):
    xs, ys = zip(*marked(scene, "+"), strict=True)
    return any(min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys) for x, y in marked(scene, "o"))


that(r"lie in one place", lambda s: set(marked(s, "+")) & set(marked(s, "o")))
that(r"a \+ lies left of an o", lambda s: min(marked(s, "+")) < max(marked(s, "o")))
that(r"into # runs", lambda s, count: number(count) == runs(s) > board(s).k)
that(r"holds every \+ also holds an o", box_holds_an_o)
that(r"([+o]) lies directly between two ([+o])", is_between)
that(r"([+o]) lies inside a triangle of three ([+o])", is_in_triangle)
that(r"lie crosswise", joins_cross)
that(r"says only o", lambda s: not marked(s, "+"))
that(r"^Yes", lambda s: board(s).shapes.member(board(s).places, board(s).labels))
that(r"^No:", lambda s: not board(s).shapes.member(board(s).places, board(s).labels))
that(r"(?:these|label) # point", lambda s, n: number(n) == size(s))
that(r"shatters .* all # labellings", lambda s, every: counts(s, every, every))
that(r"only # of the # labellings", lambda s, given, every: counts(s, given, every) and given != every)
that(r"get # of # labellings", counts)
that(r"There are # ways", lambda s, every: number(every) == 2 ** size(s))
that(r"can # intervals? give", lambda s, k: number(k) == board(s).k)
that(r"\(VC\) dimension,? is (\w+)", lambda s, text: text == str(dimension(s) or "infinite"))
that(r"g\(#\) = #", lambda s, n, most: (number(n), number(most)) == (size(s), growth(s)))
that(r"allows #", lambda s, most: number(most) == sauer(s) >= len(board(s).possible))
that(r"u for labels that no rule gives", lambda s: len(board(s).possible) < 2 ** size(s))


def test_every_sentence_is_true():
    rng, state, scenes = random.Random(0), opened("threshold", "vc"), []
    for _ in range(150):
        state = pressed(state, rng.choice(["a", "a", "del", "del", "y", "u", "c", "c", "k", "tab", "left", "up"]))
        hidden = replace(state, scenario=state.scenario.showing(truth=False))
        scenes += [blank(state), blank(hidden)]
    for _ in range(300):  # crowded boards, on which points coincide and line up
        points = tuple((rng.randrange(5), rng.randrange(5), rng.choice((-1, 1))) for _ in range(rng.randint(3, 6)))
        crowded = Board(rng.choice([*SHAPES, "half-planes", "half-planes"]), rng.randint(1, 2), points)
        scenes.append(blank(replace(state, scenario=state.scenario.showing(board=crowded))))
    check(claims, scenes)
