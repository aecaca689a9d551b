import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(("name", "keys"), [("threshold", "5"), ("threshold", "5 a u")])
def test_vc_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
