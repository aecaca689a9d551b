import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(("name", "keys"), [("threshold", ""), ("circle", "c d")])
def test_risk_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
