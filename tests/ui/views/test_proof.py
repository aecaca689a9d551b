import pytest

from tests.support.screens import opened, pressed


@pytest.mark.parametrize(
    ("name", "keys"), [("realisable", "3 down down down"), ("threshold", "3 d"), ("threshold", "3 h")]
)
def test_proof_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))
