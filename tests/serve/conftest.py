import pytest


@pytest.fixture
def shifted_scenario(small_table, tmp_path):
    """A lecturer's file, whose two tables lie in two folders."""
    for name in ("course/first.csv", "other/next.csv"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(small_table.read_bytes())
    path = tmp_path / "course" / "mine.toml"
    path.write_text(
        """format = 1
        distribution = { kind = "table", path = "first.csv", label = "sick" }
        shifted = { kind = "table", path = "../other/next.csv", label = "sick" }
        class = [{ kind = "stumps" }]
        screen = { intro = false }""",
        "utf-8",
    )
    return path
