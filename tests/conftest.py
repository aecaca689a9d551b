import os
import random
import signal

import pytest
from hypothesis import settings

from tui_erm.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure():
    """A suite that was started in the background ignores ctrl+c, and so would every command that it starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def small_table(tmp_path_factory):
    """Two numeric columns with repeats, and three models."""
    rng, lines = random.Random(1), ["size,weight,a,b,c,sick"]
    for _ in range(25):
        size, weight = rng.randint(2, 9), rng.randint(2, 6) / 2
        sick = size + rng.gauss(0, 2) > 5
        calls = ["yes" if sick ^ (rng.random() < slip) else "no" for slip in (0.3, 0.15, 0.4, 0)]
        lines.append(",".join([str(size), str(weight), *calls]))
    path = tmp_path_factory.mktemp("tables") / "small.csv"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process, and gives its status, stdout and stderr."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(line, *more):
        status = main([*line.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def soak():
    """Whether to run the random tests at full length, as `make soak` does."""
    return bool(os.environ.get("SOAK"))
