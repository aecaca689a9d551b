import pytest

from tui_erm.files.tables import read_dataset


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read it as a table."""

    def save_and_read(content, label="label", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset(path, label, **options)

    return save_and_read
