"""The app on a real pty."""

import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support.terminal import COMMAND, DOWN, LEFT, PAGE_DOWN, RIGHT, UP, Terminal, playground
from tests.ui.terminal.test_bytes import NOISE

HEAVIEST = [("threshold", "-n", "1e9", "--hypotheses", "1e7"), ("intervals", "-n", "1e6", "-k", "100")]
PROMPTLY = 10  # seconds; the benchmark measures the real figure


def controls(terminal):
    return re.findall(r"^ (?:N|ε|δ|\|H\|) [a-z ]*[\d.,]+", terminal.text, re.MULTILINE)[:4]


@pytest.mark.parametrize("arguments", HEAVIEST, ids=["grid", "intervals"])
@pytest.mark.parametrize(("how", "status"), [("ctrl+c", 0), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_it_ends_in_the_heaviest_run_and_restores_the_terminal(arguments, how, status):
    with playground(*arguments, "--sample", "0") as app:
        app.wait_for("quit")
        app.send("\x03") if how == "ctrl+c" else app.process.send_signal(getattr(signal, how))
        assert app.wait_for_exit(PROMPTLY) == status
        assert app.restored
        assert b"Traceback" not in app.output


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize("arguments", [HEAVIEST[0], ("circle",)], ids=["busy", "idle"])
def test_a_dropped_link_ends_it(arguments, controlling):
    with playground(*arguments, "--sample", "0", controlling=controlling) as app:
        app.wait_for("quit")
        app.hang_up()
        assert app.process.wait(PROMPTLY) != 0


def test_stray_bytes_pastes_and_resizes_change_nothing():
    with playground("--sample", "0") as app:
        app.wait_for("100,000 samples")
        before = controls(app)
        app.send(b"".join(NOISE) + b"\x1b[MC\xa4\x33\x1b[200~" + b"3sq\r\x1b[C" * 30_000 + b"\x1b[201~")
        for step in range(300):
            app.resize(step % 130, step % 47)
            app.read(0)
        app.resize(40, 10)
        app.wait_for("needs 80x24")
        app.resize(80, 24)
        app.wait_for("Can ERM's score be trusted?")
        app.send("t")
        app.wait_for("hidden")
        assert (controls(app), len(before)) == (before, 4)
        assert app.output.count(b"\x1b[?1006h") > 1  # it asked again for modern mouse reports


def test_the_terminal_shows_exactly_what_a_snapshot_does():
    """After many partial repaints, no stale cell is left."""
    with playground("--sample", "0", env={"NO_COLOR": "1"}) as app:
        app.wait_for("samples")
        app.send("2" + RIGHT + "41" + LEFT)
        command = [*COMMAND, "snapshot", "threshold", "--trials", "1e5"]
        expected = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
        app.wait_until(lambda: [row.rstrip() for row in app.text.splitlines()] == expected)
        app.wait_until(lambda: not app.read_for(0.5))
        assert app.read_for(1) == 0  # and at rest it sends nothing


def test_keys_typed_ahead_reach_the_dialog():
    with playground() as app:
        app.wait_for("quit")
        app.send("n\r1234\re\r0.25\r")
        app.wait_for("N = 1,234")
        app.wait_for("ε tolerance     25%")


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"[\[;](3[0-8]|4[0-8]|9\d|10\d)[;\d]*m"),
        ({"LANG": "C"}, rb"[\x80-\xff]"),
        ({"LC_ALL": "en_US.ISO-8859-1"}, rb"[\x80-\xff]"),
    ],
)
def test_it_sends_only_what_the_terminal_can_show(env, forbidden):
    with playground(env=env) as app:
        for keys, shows in (("", "sample"), ("?", "Lectures"), ("q3", "Union bound"), ("\x10", "Gap view")):
            app.send(keys)
            app.wait_for(shows)
        assert not re.search(forbidden, app.output)


def test_a_slow_reader_gets_no_backlog():
    with playground() as app:
        app.wait_for("2 samples")
        app.answers = False  # as if the terminal were still busy with the last picture
        app.read_for(0.7)
        assert app.read_for(1) == 0
        app.answers = True
        app.send("\x1b[0n")
        app.wait_for("5 samples")


def test_a_reader_that_has_stopped_cannot_keep_it_alive():
    with playground(size=(200, 60), answers=False) as app:
        app.wait_for("quit")
        os.write(app.master, b"2b1b4b" * 7)
        app.process.terminate()
        assert app.process.wait(PROMPTLY) == 143


@contextmanager
def shell_with_a_suspended_app():
    with Terminal(["bash", "--norc", "-i"], env={"PS1": "shell> "}) as shell:
        shell.wait_for("shell>")
        shell.send(shlex.join(COMMAND) + "\r")
        shell.wait_for("quit")
        shell.send("\x1a")
        shell.wait_until(lambda: b"Stopped" in shell.output)
        yield shell


def test_suspending_leaves_the_shell_and_the_app_usable():
    with shell_with_a_suspended_app() as shell:
        assert b"\x1b[?1049l" in shell.output
        shell.screen.reset()
        shell.send("echo $((6 * 7))\r")
        shell.wait_until(lambda: b"42\r\n" in shell.output)
        shell.send("fg\r")
        shell.wait_for("Controls")
        shell.send("3")
        shell.wait_for("Bound: Hoeffding")
        shell.send("q")
        shell.wait_until(lambda: not psutil.Process(shell.process.pid).children())


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_clicks_land_where_they_were_made_inside_tmux(tmp_path):
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(tmp_path / "socket")]
    with Terminal([*tmux, "new-session", shlex.join(COMMAND)], size=(100, 31)) as outer:
        try:
            outer.wait_for("Lucky coins")
            outer.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(*outer.find("Lucky coins")))
            outer.wait_for("▸Lucky coins")
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)


def test_random_use_of_a_real_terminal(soak, tmp_path):
    rng = random.Random(0)
    keys = [*"1234567j,nedhimscrftyaukvwzbg.+- o?lx", "\t", "\r", "\r", "\x1b", "\x10", "\x1b[5~", "\x1b[6~"]
    keys += ["\x7f", "\x1b[Z", "\x1b[F"]  # backspace, shift+tab and end
    keys += 3 * [LEFT, RIGHT, UP, DOWN]
    with playground(cwd=tmp_path) as app:
        app.wait_for("quit")
        for _ in range(10_000 if soak else 500):
            kind, x, y = rng.random(), rng.randint(1, 60), rng.randint(1, 22)  # clear of the quit key
            if kind < 0.8:
                key = rng.choice(keys)
                app.send("\x10view" if key == "\x10" else key)  # the palette could reach Quit, too
            elif kind < 0.97:
                app.send(f"\x1b[<{rng.choice([0, 0, 2, 64, 65])};{x};{y}M\x1b[<32;{x + 3};{y}M\x1b[<0;{x};{y}m")
            else:
                app.resize(rng.choice([0, 20, 80, 80, 100, 160]), rng.choice([0, 24, 24, 30, 50]))
            app.read_for(0.01)
            assert app.process.poll() is None, app.output[-3000:].decode(errors="replace")
        app.resize(80, 24)
        app.wait_until(
            lambda: app.send("\x1b") or app.read_for(0.2) is None or app.send("5") or "Labellings" in app.text
        )
        app.send("\x03")
        assert app.wait_for_exit() == 0


def test_a_crash_restores_the_terminal_and_exits_non_zero():
    crash = "import sys, tui_erm.cli, tui_erm.ui.state.changes as c; c.show_view = None; sys.exit(tui_erm.cli.main([]))"
    with Terminal([sys.executable, "-c", crash]) as app:
        app.wait_for("quit")
        app.send("2")
        assert (app.wait_for_exit(), app.restored) == (1, True)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_command_shows_progress_and_ends_with_130_on_ctrl_c(workers):
    with playground("run", "threshold", "--trials", "1e10", "--workers", workers) as command:
        command.wait_for("Simulating")
        children = psutil.Process(command.process.pid).children()
        command.send("\x03")
        assert command.wait_for_exit(PROMPTLY) == 130
        assert (b"Traceback" in command.output, psutil.wait_procs(children, PROMPTLY)[1]) == (False, [])


def test_two_enters_in_one_packet_close_only_the_palette():
    with playground() as app:
        app.wait_for("quit")
        app.send("\x10gap view")
        app.wait_until(lambda: "Gap view" in app.text and "Risk view" not in app.text)
        app.send("\r\r")
        app.wait_for("How far can one sample mislead?")


@pytest.mark.parametrize("opener", ["\x10", "o"])
def test_paging_a_list_in_a_tiny_window_is_harmless(opener):
    with playground(size=(20, 2)) as app:
        app.wait_for("needs")
        app.send(f"{opener}{PAGE_DOWN}\x1b[5~\x1b[F\x1b[H")
        app.read_for(0.3)
        app.send("\x03")
        assert app.wait_for_exit() == 0


def test_a_click_on_a_row_that_a_search_just_removed_is_harmless():
    with playground() as app:
        app.wait_for("quit")
        app.send("\x10")
        app.wait_for("Focus N")
        app.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(*app.find("Focus N")).join(["zz", "z"]))
        app.wait_until(lambda: "zzz" in app.text or "Actions" not in app.text)
        app.send("\x03")
        assert app.wait_for_exit() == 0


def test_a_suspended_app_can_be_killed():
    with shell_with_a_suspended_app() as shell:
        shell.send("kill %1\r")
        shell.wait_until(lambda: not psutil.Process(shell.process.pid).children())


@pytest.mark.parametrize("columns", [1, 2])
def test_a_terminal_that_draws_boxes_two_cells_wide_gets_ascii(columns):
    with playground("--sample", "0") as app:
        app.wait_for("quit")
        assert "─\x1b[6n".encode() in app.output
        app.send(f"\x1b[2;{1 + columns}R")
        if columns == 2:
            app.wait_for("--ascii")
        app.send("n\r1234\r")
        app.wait_for("1,234")
        app.wait_until(lambda: app.text.isascii() == (columns == 2))


@pytest.mark.parametrize("arguments", [(), ("lesson", "overfitting")])
def test_a_dumb_terminal_is_told_what_to_use(arguments):
    with playground(*arguments, env={"TERM": "dumb"}) as app:
        assert app.wait_for_exit() == 2
        assert (b"tui-erm snapshot" in app.output, b"\x1b" in app.output) == (True, False)
