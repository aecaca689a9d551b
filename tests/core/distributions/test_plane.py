import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import norm

from tests.support.laws import ARCS, PLANES, RECTANGLE, TWO_BLOBS, of_trial
from tui_erm.core.distributions.blobs import Blob, Blobs
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.square import Square, Target
from tui_erm.core.numerics.quadrature import TOLERANCE
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor
from tui_erm.core.shapes import Boxes, HalfPlane

each_plane = pytest.mark.parametrize("plane", PLANES.values(), ids=PLANES)


def shaped(shape):
    return Predictor("shaped", shape.at, shape)


def random_boxes(rng, edges):
    return Boxes(*np.sort(rng.normal(0, 0.7, (2, edges))), rng.random((edges + 1, edges + 1)) < 0.5)


def assert_is_share(chance, happened):
    assert chance == pytest.approx(happened.mean(), abs=4 * happened.std() / happened.size**0.5 + 1e-9)


@each_plane
def test_half_planes_and_boxes_have_the_risk_of_a_large_sample(plane):
    rng = generator(1)
    law = plane.instance(rng)
    sample = law.draw(rng, 200_000)
    lines = [*rng.normal(size=(5, 3)), (1, 0, 0), (0, -1, 1), (1, 1, 0), (0, 0, 0), (0, 0, -1), (1e-300, 0, 1e300)]
    for shape in [*(HalfPlane(np.array(abc, float)) for abc in lines), random_boxes(rng, 1), random_boxes(rng, 6)]:
        assert law.scoring(shaped(shape)) == "exact"
        assert_is_share(law.risk(shaped(shape)), shape.at(sample.x) != sample.y)


@pytest.mark.parametrize(
    ("plane", "shape", "risk"),
    [
        (RECTANGLE, RECTANGLE.target_shape, 0),
        (RECTANGLE, Boxes.rectangle(-0.7, 0.5, -0.4, 0.1), 0.15),
        (RECTANGLE, HalfPlane(np.array([1.0, 0, 0.7])), 0.55),
        (Square(Target(line=(0, 1, 0))), HalfPlane(np.array([-1.0, 1, 0])), 0.25),
        (Square(Target(line=(3, 1, 0.2))), HalfPlane(np.array([6.0, 2, 0.4])), 0),
        (Square(Target(line=(3, 1, 0.2))), HalfPlane(np.array([-6.0, -2, -0.4])), 1),
        (Square(Target(line=(1, 1, 0))), Boxes.rectangle(0, 5, 0, 5), 0.25),
        (TWO_BLOBS, HalfPlane(np.array([1.0, 0, 0])), norm.cdf(-1)),
        (Circle(), Boxes.rectangle(-0.25, 0.25, -0.25, 0.25), 0.375),
        (Circle(), Boxes.rectangle(-(np.pi**-0.5), np.pi**-0.5, -(np.pi**-0.5), np.pi**-0.5), (4 / np.pi - 1) / 2),
    ],
)
def test_risks_that_can_be_worked_out_by_hand(plane, shape, risk):
    assert plane.risk(shaped(shape)) == pytest.approx(risk, abs=1e-13)


@each_plane
def test_quadrature_is_within_its_tolerance_of_the_exact_risk(plane):
    rng = generator(2)
    law = plane.instance(rng)
    lines = [*rng.normal(size=(30, 3)), (1, 0, 0.01), (0, 1, 0.3), (1, 1, 0)]
    boxes = [random_boxes(rng, edges) for edges in (1, 1, 2, 2, 5, 30, 300)]
    specks = Boxes(*np.sort(rng.normal(0, 0.7, (2, 200))), rng.random((201, 201)) < 0.004)
    for shape in [*(HalfPlane(np.array(abc, float)) for abc in lines), *boxes, specks]:
        unknown = Predictor("unknown", shape.at)
        assert law.scoring(unknown) == "quadrature"
        assert law.risk(unknown) == pytest.approx(law.risk(shaped(shape)), abs=TOLERANCE)


def nearest_neighbour(sample):
    tree = KDTree(sample.x)
    return lambda points: sample.y[tree.query(points)[1]]


def wild_network(sample):
    """Least squares on more steep random units than there are points."""
    inner = generator(3).normal(0, 4, (3, 48)).astype(np.float32)

    def hidden(points):
        return np.tanh(points.astype(np.float32) @ inner[:2] + inner[2])

    outer = np.linalg.lstsq(hidden(sample.x[:40]), np.float32(2) * sample.y[:40] - 1)[0]
    return lambda points: hidden(points) @ outer > 0


@pytest.mark.parametrize("fit", [nearest_neighbour, wild_network])
@pytest.mark.parametrize("name", ["noisy line", "arcs", "circle"])
def test_quadrature_of_a_wild_rule_agrees_with_a_large_sample(name, fit):
    plane, rng = PLANES[name], generator(4)
    predict = fit(plane.draw(rng, 300))
    wrong = [predict(fresh.x) != fresh.y for fresh in (plane.draw(rng, 100_000) for _ in range(8))]
    its_own_error = np.std(wrong) / np.size(wrong) ** 0.5
    assert plane.risk(Predictor("wild", predict)) == pytest.approx(np.mean(wrong), abs=TOLERANCE + its_own_error)


def test_only_a_rough_rule_is_asked_about_many_points():
    def points_asked(predict):
        asked = []
        ARCS.risk(Predictor("counted", lambda points: asked.append(len(points)) or predict(points)))
        return sum(asked)

    assert points_asked(lambda points: points[:, 1] > 0.5 * np.sin(2 * points[:, 0])) < 80_000
    assert points_asked(lambda points: points[:, 0] * 1e9 % 2 < 1) > 400_000


def test_the_bayes_risk_of_two_blobs():
    assert TWO_BLOBS.bayes_risk == pytest.approx(0.158655, abs=1e-6)


def test_the_bayes_risk_of_a_blob_within_a_wider_one():
    nested = Blobs((Blob(1, (3, 4), 0.5), Blob(-1, (3, 4), 2)))
    squared_radius = 2 * np.log(16) / (1 / 0.25 - 1 / 4)
    outside, inside = np.exp(-squared_radius / 2 / 0.25), 1 - np.exp(-squared_radius / 2 / 4)
    assert nested.bayes_risk == pytest.approx((outside + inside) / 2, abs=1e-5)


@pytest.mark.parametrize(("sd", "weight"), [(0.02, 49), (0.04, 49), (0.005, 500)])
def test_the_bayes_risk_of_many_specks_on_a_wide_blob(sd, weight):
    specks = [Blob(1, (0.15 * i, 0.15 * j), sd) for i in range(-3, 4) for j in range(-3, 4)]
    # The Bayes risk is the overlap of the two densities, which lies within this square.
    side, step = np.linspace(-0.7, 0.7, 1401, retstep=True)
    wide, narrow = norm.pdf(side), sum(norm.pdf(side, 0.15 * i, sd) for i in range(-3, 4))
    overlap = np.minimum(weight * np.outer(wide, wide), np.outer(narrow, narrow)).sum() * step**2 / (weight + 49)
    assert Blobs((Blob(-1, (0, 0), 1, weight), *specks)).bayes_risk == pytest.approx(overlap, abs=3e-4)


@each_plane
def test_a_batch_follows_its_law_and_is_scored_as_each_trial_would_be(plane):
    rng = generator(5)
    x, y, law = plane.draw_batch(rng, 40_000, 4)
    assert x.shape == (4, 2, 40_000) and x.dtype == np.float32 and x.flags.c_contiguous
    abc, (left, right), (bottom, top) = rng.normal(size=(3, 4)), *np.sort(rng.normal(size=(2, 2, 4)), axis=1)
    half_planes, boxes = law.half_plane_risks(abc), law.box_risks(left, right, bottom, top)
    for i in range(4):
        box = Boxes.rectangle(left[i], right[i], bottom[i], top[i])
        for shape, risk in ((HalfPlane(abc[:, i]), half_planes[i]), (box, boxes[i])):
            assert of_trial(law, i).risk(shaped(shape)) == pytest.approx(risk, abs=1e-13)
            assert_is_share(risk, shape.at(x[i].T) != y[i])


def test_each_trial_has_a_random_line_of_its_own():
    plane, rng = Square("random-line"), generator(6)
    laws = [plane.instance(rng) for _ in range(400)]
    assert len(set(laws)) == 400
    assert all(0 < law.positive_share < 1 for law in laws)
    assert np.mean([law.positive_share for law in laws]) == pytest.approx(0.5, abs=0.05)


@each_plane
def test_the_densities_add_up_to_the_masses(plane):
    law = plane.instance(generator(7))
    left, right, bottom, top = law.frame
    middles = (np.arange(500) + 0.5) / 500
    points = np.stack(np.meshgrid(left + (right - left) * middles, bottom + (top - bottom) * middles), axis=-1)
    in_frame = law.label_densities(points).mean(axis=(1, 2)) * (right - left) * (top - bottom)
    assert in_frame == pytest.approx(law.cell_masses([left, right], [bottom, top])[:, 1, 1], abs=1e-3)
    assert in_frame.sum() > 0.97


def test_the_target_of_blobs_is_known_far_from_all_of_them():
    assert TWO_BLOBS.target_at(np.array([[500.0, 0], [-500, 0]])).tolist() == [True, False]
