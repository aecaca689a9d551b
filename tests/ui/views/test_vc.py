import pytest

from tests.support.screens import drawn, opened, pressed


@pytest.mark.parametrize(("name", "keys"), [("threshold", "5"), ("threshold", "5 a u")])
def test_vc_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_the_growth_of_half_planes_is_given_as_numbers():
    rows = [row.split() for row in drawn(opened("threshold", "vc"), trials=1).to_text().splitlines()]
    assert ["N", "points", *map(str, range(1, 11))] in rows
    assert ["2^N", "all", "labellings", *(f"{2**n:,}" for n in range(1, 11))] in rows
    assert ["g(N)", "the", "class's", "most", *(str(n * n - n + 2) for n in range(1, 11))] in rows


def test_the_table_reaches_past_the_vc_dimension():
    screen = drawn(pressed(opened("threshold", "vc"), *"kkkkk"), trials=1).to_text()
    assert ("2,048" in screen, "2,047" in screen) == (True, True)


def test_the_title_names_the_boards_class_and_not_the_scenarios():
    assert drawn(opened("threshold", "vc"), trials=1).to_text().split()[:2] == ["Class:", "half-planes"]
