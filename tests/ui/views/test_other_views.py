import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(
    ("name", "keys"), [("threshold", "2"), ("realisable", "3 down down"), ("tradeoff", "4"), ("threshold", "5 a u")]
)
def test_view_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
