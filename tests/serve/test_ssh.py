"""The server on loopback, with the real OpenSSH client."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from msgspec import Struct

from tests.support.guests import ssh_command
from tests.support.terminal import COMMAND, Terminal

# Its cryptography needs a Windows library that Wine 8 lacks.
asyncssh = pytest.importorskip("asyncssh", exc_type=ImportError)
from tui_erm.serve.ssh import MOST_PASSWORDS, Door, choose_password  # noqa: E402


class Server(Struct):
    terminal: Terminal
    port: str

    def ssh(self, *options, command=()):
        return [*ssh_command(self.port, *options), *command]

    @property
    def guests(self):
        """All below the server but the first, which starts them."""
        return psutil.Process(self.terminal.process.pid).children(recursive=True)[1:]


@contextmanager
def serving(folder, *options):
    if not shutil.which("ssh"):
        pytest.skip("needs the OpenSSH client")
    with Terminal([*COMMAND, "serve", "--port", "0", "--host-key", str(folder / "key"), *options], (120, 40)) as server:
        server.wait_for("Press ctrl+c")
        yield Server(server, re.search(r"-p (\d+)", server.text)[1])
        server.send("\x03")
        assert server.wait_for_exit() == 130
        assert b"Traceback" not in server.output, server.output.decode()


def test_a_guest_plays_resizes_and_leaves(tmp_path):
    with serving(tmp_path) as server, Terminal(server.ssh()) as guest:
        guest.wait_for("quit")
        addresses = {each.laddr.ip for each in psutil.Process(server.terminal.process.pid).net_connections()}
        assert addresses == {"127.0.0.1"}
        for size, bottom in (((160, 50), 50), ((900, 300), 70)):  # a guest's window is at most 240x70
            guest.resize(*size)
            guest.wait_until(lambda row=bottom: "quit" in guest.text.splitlines()[row - 1])
        guest.send("q")
        assert (guest.wait_for_exit(), guest.restored) == (0, True)


def test_the_name_that_a_guest_is_given_leads_back_to_their_place_in_a_full_class(tmp_path):
    with serving(tmp_path, "--max-guests", "1") as server, Terminal(server.ssh()) as first:
        first.wait_for("quit")
        first.send("n\r1234\r")
        first.wait_for("1,234")
        ticket = re.search(rb"come back to your place: ssh -p \d+ (\S+)@", first.output)[1].decode()
        with Terminal(server.ssh("-l", ticket)) as second:
            second.wait_for("1,234")
            first.wait_for_exit()
            assert (first.restored, b"somewhere else" in first.output) == (True, True)
            second.send("q")
            second.wait_for_exit()
        with Terminal(server.ssh()) as stranger:  # under the first one's own user name
            stranger.wait_for("quit")
            assert "1,234" not in stranger.text


def test_the_host_key_is_kept_and_private(tmp_path, cli):
    prints = []
    for _ in range(2):
        with serving(tmp_path) as server:
            prints.append(re.search(r"SHA256:\S+", server.terminal.text)[0])
    assert (prints[0], (tmp_path / "key").stat().st_mode & 0o777) == (prints[1], 0o600)
    (tmp_path / "key").chmod(0o644)
    assert "chmod 600" in cli("serve --port 0 --host-key", tmp_path / "key")[2]


def test_a_guest_gets_nothing_but_the_playground(tmp_path):
    marker = tmp_path / "marker"
    with serving(tmp_path) as server, socket.create_server(("127.0.0.1", 0)) as own:
        target = f"127.0.0.1:{own.getsockname()[1]}"
        for options, command, told in (
            (["-tt"], ["touch", str(marker)], "only the tui-erm playground"),
            (["-s"], ["sftp"], "subsystem request failed"),
            (["-T"], [], "needs a terminal"),
            (["-W", target], [], "open failed"),
            (["-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"], [], "forwarding failed"),
        ):
            done = subprocess.run(
                server.ssh(*options, command=command), input="", capture_output=True, text=True, timeout=60
            )
            assert (done.returncode != 0, told in done.stdout + done.stderr) == (True, True), done
        assert (marker.exists(), server.guests) == (False, [])


def test_the_guest_past_the_cap_is_told_and_one_who_vanishes_frees_the_place(tmp_path):
    with serving(tmp_path, "--max-guests", "1") as server, Terminal(server.ssh()) as first:
        first.wait_for("quit")
        with Terminal(server.ssh()) as second:
            second.wait_for("The class is full")
        first.process.kill()
        server.terminal.wait_until(lambda: not server.guests)
        with Terminal(server.ssh()) as third:
            third.wait_for("quit")


def test_an_idle_guest_is_let_go_though_the_terminal_keeps_answering(tmp_path):
    with serving(tmp_path, "--idle-minutes", "0.05") as server, Terminal(server.ssh()) as guest:
        guest.wait_for_exit()
        assert b"idle for a while" in guest.output


def test_stopping_the_server_tells_its_guests_and_restores_their_terminals(tmp_path):
    with serving(tmp_path) as server, Terminal(server.ssh()) as guest:
        guest.wait_for("quit")
        children = server.guests
        server.terminal.send("\x03")
        server.terminal.wait_for_exit()
        guest.wait_for_exit()
        assert (guest.restored, psutil.wait_procs(children, 30)[1]) == (True, [])
        assert b"the server was stopped" in guest.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(("host", "open_to_all"), [("127.0.0.1", True), ("::1", True), ("0.0.0.0", False), ("", False)])
def test_only_loopback_goes_without_a_password(host, open_to_all):
    assert (choose_password(host, has_authorized_keys=False) is None) == open_to_all


def make_keys(folder, *names):
    for name in names:
        key = asyncssh.generate_private_key("ssh-ed25519")
        key.write_private_key(folder / name)
        key.write_public_key(folder / f"{name}.pub")
        (folder / name).chmod(0o600)


def test_a_guarded_server_admits_its_keys_or_else_its_password_however_many_keys_are_offered(tmp_path):
    strangers = [f"stranger{number}" for number in range(12)]
    make_keys(tmp_path, "known", *strangers)
    with serving(tmp_path, "--authorized-keys", str(tmp_path / "known.pub")) as server:
        for name, sees in (("known", "quit"), ("stranger0", "Permission denied")):
            with Terminal(server.ssh("-oBatchMode=yes", "-i", str(tmp_path / name))) as guest:
                guest.wait_for(sees)
        with Terminal(server.ssh(*(f"-i{tmp_path / name}" for name in strangers))) as guest:
            guest.wait_for("password:")
            guest.send("wrong\r")
            guest.wait_until(lambda: guest.text.count("password:") == 2)
            guest.send(re.search(r"Password: (\S+)", server.terminal.text)[1] + "\r")
            guest.wait_for("quit")


def test_a_connection_that_asks_for_no_playground_is_closed(tmp_path):
    with serving(tmp_path, "--idle-minutes", "0.01") as server, Terminal(server.ssh("-N")) as lurker:
        assert lurker.wait_for_exit() == 255


def test_a_connection_gets_only_a_few_guesses_at_the_password():
    door = Door("right", 1)
    assert not any(door.validate_password("guest", "wrong") for _ in range(MOST_PASSWORDS))
    assert not door.validate_password("guest", "right")


@pytest.mark.parametrize("damage", [lambda key: key[:40], lambda key: key.split()[1], lambda key: f'from="a {key}'])
def test_a_damaged_line_of_authorized_keys_is_named(tmp_path, cli, damage):
    make_keys(tmp_path, "known")
    key = (tmp_path / "known.pub").read_text("utf-8").strip()
    (tmp_path / "keys").write_text(f"# the class\n{key}\n\n{damage(key)}\n", "utf-8")
    status, _, error = cli("serve --port 0 --host-key", tmp_path / "key", "--authorized-keys", tmp_path / "keys")
    assert (status, "Line 4 of" in error) == (2, True)


def test_a_class_opens_on_a_lesson_in_what_each_guests_terminal_can_show(tmp_path):
    with serving(tmp_path, "--lesson", "overfitting") as server:
        with Terminal(server.ssh("-oSetEnv=LANG=C NO_COLOR=1")) as guest:
            guest.wait_for("step 1 of")
            assert (guest.output.isascii(), b"38;" in guest.output) == (True, False)
        with Terminal(server.ssh()) as guest:
            guest.wait_for("step 1 of")
            assert (guest.output.isascii(), b"38;5;" in guest.output) == (False, True)
        with Terminal(server.ssh(), env={"TERM": "dumb"}) as guest:
            guest.wait_for("TERM=dumb")
