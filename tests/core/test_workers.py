"""Work shared among processes, however they are started."""

import multiprocessing
import os
import signal
import subprocess
import sys

import psutil
import pytest

import tui_erm
from tests.support.terminal import DEADLINE

# A worker that is started afresh imports this script again. In an endless run it says so, and gets no further.
SCRIPT = """
import multiprocessing, sys
if __name__ == "__main__":
    from tui_erm.cli import main
    multiprocessing.set_start_method(sys.argv[1])
    sys.exit(main(sys.argv[2:]))
elif "1e10" in sys.argv:
    import time
    print(end="+", flush=True)
    while True:
        time.sleep(0.01)
"""
# In the console of the given process, which the test made for it alone.
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    return [sys.executable, str(path)]


def test_a_proof_uses_its_workers_and_gives_the_same_result():
    children = []
    shared = tui_erm.proof(
        "coins", trials=100, workers=2, progress=lambda _: children.append(len(multiprocessing.active_children()))
    )
    assert (max(children), shared) == (2, tui_erm.proof("coins", trials=100))


@pytest.mark.parametrize("line", ["run threshold --trials 1e5", "proof coins --trials 100"])
def test_spawned_workers_give_the_same_result(script, cli, line):
    arguments = [*line.split(), "--format", "json", "--workers", "2"]
    assert subprocess.check_output([*script, "spawn", *arguments]).decode() == cli(f"{line} --format json")[1]


def test_ctrl_c_while_workers_are_starting_prints_nothing(script):
    command = [*script, "spawn", "run", "threshold", "--trials", "1e10", "--workers", "2"]
    windows = sys.platform == "win32"
    apart = {"creationflags": subprocess.CREATE_NEW_CONSOLE} if windows else {"start_new_session": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **apart) as run:
        try:
            assert run.stdout.read(2) == "++"
            if windows:
                subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(run.pid)], check=True)
            else:
                os.killpg(run.pid, signal.SIGINT)
            assert (run.communicate(timeout=DEADLINE)[1].strip(), run.returncode) == ("", 130)
        finally:
            if run.poll() is None:
                for process in [*psutil.Process(run.pid).children(recursive=True), run]:
                    process.kill()
