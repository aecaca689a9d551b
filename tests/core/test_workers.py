"""Work shared among processes, however they are started."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from unittest.mock import Mock

import loky
import psutil
import pytest

import tui_erm
from tests.support.terminal import DEADLINE
from tui_erm.core.numerics import workers
from tui_erm.errors import InputError, WorkerError

# The command, with its workers started as on macOS and Windows.
NEVER_FORKING = [
    sys.executable,
    "-c",
    "import sys, tui_erm.cli, tui_erm.core.numerics.workers as w; w.CAN_FORK = False; sys.exit(tui_erm.cli.main())",
]
# As sitecustomize.py: a worker that is started afresh says so, and gets no further.
STALL = """
import sys, time
if "popen_loky" in " ".join(sys.orig_argv):
    print(end="+", flush=True)
    while True:
        time.sleep(0.01)
"""
# With no guard, and a class that no module holds. OpenMP's threads are running, and the learner asks for two again.
USERS_SCRIPT = """
import tui_erm
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

class TwoThreads(HistGradientBoostingClassifier):
    def fit(self, X, y):
        with threadpool_limits(2):
            return super().fit(X, y)

learner = TwoThreads(max_iter=1)
alone, shared = (tui_erm.run("threshold", learner=learner, trials=10, workers=workers) for workers in (1, 2))
print(alone == shared)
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


def most_children(run):
    counts = []
    run(lambda _: counts.append(len(multiprocessing.active_children())))
    return max(counts)


def test_auto_takes_every_core_but_only_for_long_work(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 3)
    monkeypatch.setattr(workers, "WORTH_A_FRESH_START", workers.WORTH_A_FORK)
    short, long = ({"scenario": "threshold", "n": 390, "trials": trials} for trials in (20_000, 300_000))
    assert most_children(lambda progress: tui_erm.run(**short, workers="auto", progress=progress)) == 0
    assert most_children(lambda progress: tui_erm.run(**long, workers="auto", progress=progress)) == 3
    assert most_children(lambda progress: tui_erm.run(**long, progress=progress)) == 0


def test_a_command_leaves_the_number_to_auto(cli, monkeypatch):
    costs = []
    monkeypatch.setattr(workers, "_worth_starting", lambda cost, forks: costs.append(cost) or 2)
    for line in ("run threshold --trials 5e4", "sweep threshold --over n --values 9", "proof coins --trials 100"):
        assert cli(f"{line} --format json") == cli(f"{line} --format json --workers 1")
    assert len(costs) == 3


@pytest.mark.parametrize("forks", sorted({workers.CAN_FORK, False}))
def test_a_killed_worker_ends_the_run_and_the_other_workers(monkeypatch, forks):
    def kill_one(share):
        if share and not killed:
            killed.append(multiprocessing.active_children()[0])
            psutil.Process(killed[0].pid).kill()

    killed = []
    monkeypatch.setattr(workers, "CAN_FORK", forks)
    with pytest.raises(WorkerError, match="died"):
        tui_erm.run("threshold", trials=1e10, workers=2, progress=kill_one)
    assert multiprocessing.active_children() == []


def test_a_command_says_why_it_failed(cli, monkeypatch):
    monkeypatch.setattr("tui_erm.api.run", Mock(side_effect=WorkerError("A worker process died.")))
    assert cli("run threshold") == (1, "", "Error: A worker process died.\n")
    monkeypatch.setattr("tui_erm.api.run", Mock(side_effect=EOFError))
    with pytest.raises(EOFError):
        cli("run threshold")


def test_the_workers_of_a_killed_program_end_quietly():
    program = """if True:
        import os
        from tui_erm.core.numerics.workers import in_order
        started = set()
        for worker in in_order(lambda _: os.getpid(), range(10**9), 2, only_our_code=True):
            started.add(worker)
            if len(started) == 2:
                print("+")
    """
    with subprocess.Popen([sys.executable, "-uc", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.read(1) == b"+"
        run.kill()
        assert b"Traceback" not in run.communicate(timeout=DEADLINE)[1]  # the workers too hold these pipes open


def test_a_users_learner_can_use_openmp_before_and_in_the_workers(tmp_path):
    (script := tmp_path / "script.py").write_text(USERS_SCRIPT, "utf-8")
    environment = os.environ | {"OMP_NUM_THREADS": "2", "OMP_WAIT_POLICY": "passive"}
    assert subprocess.check_output([sys.executable, script], env=environment, timeout=DEADLINE).strip() == b"True"


class Unreadable:
    def __reduce__(self):
        return int, ("no number",)


@pytest.mark.parametrize("held", [threading.Lock(), Unreadable()], ids=["sending", "rebuilding"])
def test_code_that_cannot_reach_a_worker_says_what_to_do(held):
    with pytest.raises(InputError, match=r"cannot be sent to a worker .* Set `workers` to 1"):
        list(workers.in_order(lambda _: held, [1, 2], 2))


def test_a_proof_uses_its_workers_and_gives_the_same_result():
    children = []
    shared = tui_erm.proof(
        "coins", trials=100, workers=2, progress=lambda _: children.append(len(multiprocessing.active_children()))
    )
    assert (max(children), shared) == (2, tui_erm.proof("coins", trials=100))


@pytest.mark.parametrize("line", ["run threshold --trials 1e5", "proof coins --trials 100"])
def test_spawned_workers_give_the_same_result(cli, line):
    arguments = [*line.split(), "--format", "json", "--workers", "2"]
    assert subprocess.check_output([*NEVER_FORKING, *arguments]).decode() == cli(f"{line} --format json")[1]


def test_ctrl_c_while_workers_are_starting_prints_nothing(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(STALL, "utf-8")
    command = [*NEVER_FORKING, "run", "threshold", "--trials", "1e10", "--workers", "2"]
    windows = sys.platform == "win32"
    apart = {"creationflags": subprocess.CREATE_NEW_CONSOLE} if windows else {"start_new_session": True}
    apart["env"] = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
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
