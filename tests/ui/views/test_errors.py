import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(("name", "keys"), [("tradeoff", "4"), ("intervals", "4 h down")])
def test_errors_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
