"""numba is slow to import and slower to compile, so it is loaded late, once, and with a word to the user."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tui_erm
from tui_erm.core.learners.trained import loading
from tui_erm.core.numerics.dropping import Dropped, dropping_when


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", check=True, **options)


def test_nothing_imports_numba_until_something_trains():
    program = """if True:
        import sys, tui_erm
        from tui_erm.cli import main
        from tui_erm.ui.screen import layout
        from tui_erm.ui.state.changes import start
        from tui_erm.ui.state.scene import Scene
        from tui_erm.core.live.results import Results
        for name in ("threshold", "circle", "tumours"):
            assert main(["snapshot", name, "--trials", "5"]) == main(["run", name, "--trials", "5"]) == 0
        for kind in ("logistic", "network", "boosting"):  # all that the interface's own thread does
            state = start(tui_erm.load("moons", class_=kind))
            layout.draw(Scene(state, Results.blank(layout.question(state))), 80, 24)
        assert "numba" not in sys.modules
        tui_erm.run("moons", trials=1)
        assert "numba" in sys.modules
    """
    python("-c", program)


@pytest.fixture
def copied_package(tmp_path):
    package = Path(tui_erm.__file__).parent
    shutil.copytree(package, tmp_path / "tui_erm", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "tui_erm"


def test_a_damaged_cache_is_mended_and_an_upgrade_outdates_it(copied_package):
    loops = copied_package / "core/learners/trained/loops"
    (loops / "tiny.py").write_text(
        "from .compiled import Number, compiled, sigmoid, single\n"
        "@compiled\ndef one(x: Number): return sigmoid(single(x))\n"
        "@compiled\ndef two(x: Number): return 2 * x\n",
        "utf-8",
    )
    program = """if True:
        from tui_erm.core.learners.trained.loops.tiny import one, two
        print(one(0), two(1), len(one.stats.cache_hits), len(two.stats.cache_hits))
    """

    def values_and_cache_hits():
        return python("-c", program, cwd=copied_package.parent, env=os.environ | {"NUMBA_CACHE_DIR": ""}).stdout.strip()

    assert values_and_cache_hits() == "0.5 2.0 0 0"
    next(loops.rglob("tiny.one*.nbi")).write_bytes(b"")
    next(loops.rglob("tiny.two*.nbc")).write_bytes(b"damaged")
    assert values_and_cache_hits() == "0.5 2.0 0 0"
    assert values_and_cache_hits() == "0.5 2.0 1 1"
    source = (loops / "compiled.py").read_text("utf-8")
    (loops / "compiled.py").write_text(source.replace("return single(0.5) +", "return single(0.25) +"), "utf-8")
    assert values_and_cache_hits() == "0.25 2.0 0 0"


def test_only_the_first_use_says_that_it_is_compiling(tmp_path):
    command = "-m", "tui_erm", "run", "moons", "--class", "boosting", "--trials", "3", "--format", "json"
    first, second = (python(*command, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}) for _ in range(2))
    assert first.stderr.count("Compiling") == 1
    assert (second.stderr, second.stdout) == ("", first.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is found in another way")
def test_it_trains_where_no_cache_can_be_written(copied_package, tmp_path):
    """A file stands where each folder would go, which stops even root."""
    for blocked in ("tui_erm/core/learners/trained/loops/__pycache__", "home"):
        (tmp_path / blocked).touch()
    environment = {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home")}
    program = "from tui_erm.core.learners.trained import loading; print(loading.load('boosting').__file__)"
    assert python("-c", program, cwd=tmp_path, env=environment).stdout.startswith(str(tmp_path))
    assert not list(tmp_path.rglob("*.nbi"))


def test_waiting_for_the_compiler_can_be_dropped_and_taken_up_again(monkeypatch):
    monkeypatch.setattr(loading, "_loaders", {})
    with loading._one_at_a_time, dropping_when(lambda: True), pytest.raises(Dropped):
        loading.load("perceptron")
    loading.warm()
    assert all(map(loading.is_loaded, loading.KINDS))


def test_a_process_that_ends_while_it_compiles_first_stops_the_compiler(tmp_path):
    program = """if True:
        import atexit
        from tui_erm.core.learners.trained import loading
        from tui_erm.core.numerics.announcing import announcing_compilation
        atexit.register(lambda: print(loading._loaders["network"].is_alive(), loading.is_loaded("network")))
        with announcing_compilation(lambda kind: exit()):
            loading.load("network")
    """
    done = python("-c", program, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert (done.stdout, done.stderr) == ("False False\n", "")
