import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(("name", "keys"), [("threshold", "2"), ("threshold", "2 e"), ("intervals", "2")])
def test_gap_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
