import pytest

import tui_erm


@pytest.fixture
def save(tmp_path):
    """Save text or bytes as a file. In text, " / " starts a new row."""

    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.replace(" / ", "\n").encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda content, label="label", **keys: tui_erm.load(save(content), label=label, **keys).distribution.data


@pytest.fixture
def certify(save):
    return lambda content, label="label", **keys: tui_erm.certify(save(content), label=label, **keys)
