"""The server on loopback, with the real OpenSSH client."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import asyncssh
import psutil
import pytest

from tests.support.terminal import COMMAND, Terminal
from tui_erm.serve.server import Rules, choose_password

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
OPTIONS = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=INFO", "IdentityAgent=none")


@dataclass
class Server:
    terminal: Terminal
    port: str

    def ssh(self, *options, command=()):
        return [
            "ssh",
            "-F",
            "/dev/null",
            *(f"-o{o}" for o in OPTIONS),
            "-p",
            self.port,
            *options,
            "127.0.0.1",
            *command,
        ]

    @property
    def guests(self):
        return psutil.Process(self.terminal.process.pid).children()


@contextmanager
def serving(folder, *options):
    with Terminal([*COMMAND, "serve", "--port", "0", "--host-key", str(folder / "key"), *options], (120, 40)) as server:
        server.wait_for("Press ctrl+c")
        yield Server(server, re.search(r"-p (\d+)", server.text)[1])
        server.send("\x03")
        assert server.wait_for_exit() == 130
        assert b"Traceback" not in server.output, server.output.decode()


def test_a_guest_plays_resizes_and_leaves(tmp_path):
    with serving(tmp_path) as server, Terminal(server.ssh()) as guest:
        guest.wait_for("Can ERM's score be trusted?")
        assert [each.laddr.ip for each in psutil.Process(server.terminal.process.pid).net_connections()] == [
            "127.0.0.1"
        ] * 2
        guest.resize(160, 50)
        guest.wait_for("How to read it")
        guest.resize(900, 300)
        guest.wait_until(lambda: guest.find("5 VC")[0] > 200 if "5 VC" in guest.text else False)
        assert guest.find("5 VC")[0] < 240
        guest.send("q")
        assert (guest.wait_for_exit(), guest.restored) == (0, True)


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


def test_stopping_the_server_ends_its_guests_and_restores_their_terminals(tmp_path):
    with serving(tmp_path) as server, Terminal(server.ssh()) as guest:
        guest.wait_for("quit")
        children = server.guests
        server.terminal.send("\x03")
        guest.wait_for_exit()
        assert (guest.restored, psutil.wait_procs(children, 30)[1]) == (True, [])


@pytest.mark.parametrize(("host", "open_to_all"), [("127.0.0.1", True), ("::1", True), ("0.0.0.0", False), ("", False)])
def test_only_loopback_goes_without_a_password(host, open_to_all, tmp_path):
    assert (choose_password(Rules(host, 0, tmp_path, None, 1, 1)) is None) == open_to_all


def test_a_guarded_server_admits_its_password_and_its_keys_only(tmp_path):
    for name in ("known", "stranger"):
        key = asyncssh.generate_private_key("ssh-ed25519")
        key.write_private_key(tmp_path / name)
        key.write_public_key(tmp_path / f"{name}.pub")
        (tmp_path / name).chmod(0o600)
    with serving(tmp_path, "--authorized-keys", str(tmp_path / "known.pub")) as server:
        for name, sees in (("known", "quit"), ("stranger", "Permission denied")):
            with Terminal(server.ssh("-oBatchMode=yes", "-i", str(tmp_path / name))) as guest:
                guest.wait_for(sees)
        with Terminal(server.ssh("-oPubkeyAuthentication=no")) as guest:
            guest.wait_for("password:")
            guest.send("wrong\r")
            guest.wait_until(lambda: guest.text.count("password:") == 2)
            guest.send(re.search(r"Password: (\S+)", server.terminal.text)[1] + "\r")
            guest.wait_for("quit")


def test_a_connection_that_asks_for_no_playground_is_closed(tmp_path):
    with serving(tmp_path, "--idle-minutes", "0.01") as server, Terminal(server.ssh("-N")) as lurker:
        assert lurker.wait_for_exit() == 255
