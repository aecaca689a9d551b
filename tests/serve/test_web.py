"""`serve --web` on loopback, spoken to as a browser would."""

import socket
import sys
import tomllib
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest
from yarl import URL

import tui_erm
from tests.support.guests import opened, serving_web, until
from tui_erm.files.scenarios import BUILT_IN

READY = "quit"
TICKET = "0123456789abcdef" * 2
NOT_FROM_THE_PAGE = ["{", "[]", '["stdin", 5]', '["stdin", "\\ud800"]', '["resize", {"width": -1}]', '["resize"]']
NOT_FROM_THE_PAGE += ['["open", "a.toml", "%"]', '["open", 5]', '["layout", 2]', '["guess", "5"]', '["guess", 5]']
# The server, made to start guests as it does on macOS and Windows.
SPAWNING = (
    "import sys; from tui_erm import cli; from tui_erm.serve import nursery, running; "
    "running.nursery = nursery.spawning; sys.exit(cli.main())"
)


@pytest.fixture(scope="module")
def server():
    with serving_web() as found:
        yield found


@pytest.fixture
async def tab(server):
    async with opened(server.link) as found:
        await found.sees(READY)
        yield found


async def status(address, **options):
    async with aiohttp.ClientSession() as session, session.get(address, **options) as response:
        return response.status


async def download(server, tab, keys):
    count = len(tab.downloads)
    await tab.type(keys)
    await until(lambda: len(tab.downloads) > count)
    async with tab.session.get(f"{server.link}download/{tab.downloads[-1]}") as response:
        return response.content_disposition.filename, await response.text("utf-8")


def test_it_listens_on_loopback_under_a_new_token_each_time(server):
    with serving_web() as other:
        assert urlsplit(server.link).hostname == "127.0.0.1"
        assert urlsplit(server.link).path != urlsplit(other.link).path


async def test_without_the_token_there_is_no_page_session_or_download(server, tab):
    token = urlsplit(server.link).path
    await download(server, tab, "\x13")
    for name in ("", "textual.js", f"download/{tab.downloads[0]}"):
        assert await status(server.link + name) == 200
        for wrong in ("/", token[:-2] + "/", "/é/", "/static/"):
            assert await status(server.link.replace(token, wrong) + name) == 404
    for wrong in ("/", token[:-2] + "/"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
            async with opened(server.link.replace(token, wrong)):
                pass


async def test_only_the_pages_own_files_are_served(server):
    assert await status(server.link.rstrip("/")) == 200
    for name in ("static/", "web.py", "..%2fweb.py", "download/unknown"):
        assert await status(server.link + name) == 404


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
async def test_another_sites_page_cannot_open_a_session(server, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        async with opened(server.link, origin=origin):
            pass


@pytest.mark.parametrize(
    ("origin", "header", "host"),
    [
        ("https://class.test", "Host", "class.test"),
        ("https://class.test", "X-Forwarded-Host", "class.test"),
        ("http://class.test:8080", "Host", "class.test"),
        ("http://[::1]:8080", "Host", "[::1]"),
        ("https://class.test", "X-Forwarded-Host", "Class.test:443, inner.test"),
    ],
)
async def test_it_works_behind_a_proxy(server, origin, header, host):
    async with opened(server.link, origin=origin, headers={header: host}) as tab:
        await tab.sees(READY)


async def test_a_large_cookie_is_taken_and_one_too_large_prints_nothing():
    with serving_web() as server:  # which checks what it printed
        async with opened(server.link, headers={"Cookie": "a=" + "x" * 9000}) as tab:
            await tab.sees(READY)
        assert await status(server.link, headers={"Cookie": "a=" + "x" * 2**18}) == 400


@pytest.mark.parametrize("ending", [".", "/.", "/).", "/,", "/%E2%80%9D"])
async def test_a_link_opens_with_the_punctuation_that_followed_it(server, ending):
    link = URL(server.link.rstrip("/") + ending, encoded=True)
    async with aiohttp.ClientSession() as session, session.get(link) as response:
        assert "page.js" in await response.text()
        assert await status(response.url.join(URL("page.js"))) == 200


async def test_messages_that_the_page_never_sends_change_nothing(server):
    async with opened(server.link) as tab:
        for message in NOT_FROM_THE_PAGE:
            await tab.websocket.send_str(message)
        await tab.websocket.send_bytes(b"\xff")
        await tab.sees(READY)
        await tab.type("n\r1234\r")
        await tab.sees("1,234")
        await tab.type("q")
        assert await tab.closes() == ""


async def test_a_class_opens_on_a_table_and_downloads_hold_none_of_the_hosts_folders(small_table, tmp_path):
    with serving_web(small_table, "--label", "sick", "-n", "17", "--sample", "0", cwd=tmp_path) as server:
        async with opened(server.link) as tab:
            await tab.sees("small.csv")
            name, saved = await download(server, tab, "\x13")
            assert (name, tomllib.loads(saved)["distribution"]["path"]) == ("small-saved.toml", "small.csv")
            name, picture = await download(server, tab, "x3")
            assert (name, "<svg" in picture) == ("small.svg", True)
            await tab.type("x2")
            await tab.sees("tui-erm small.csv")
    assert list(tmp_path.iterdir()) == []
    assert list(small_table.parent.iterdir()) == [small_table]
    (tmp_path / "small.csv").write_bytes(small_table.read_bytes())
    (tmp_path / "saved.toml").write_text(saved, "utf-8")
    assert tui_erm.load(tmp_path / "saved.toml").settings.n == 17


async def test_a_saved_scenario_names_a_shifted_table_without_its_folder(shifted_scenario):
    with serving_web(shifted_scenario) as server:
        async with opened(server.link) as tab:
            await tab.sees(READY)
            name, saved = await download(server, tab, "\x13")
            await tab.open_file(name, saved)
            await tab.sees("Opened mine-saved.toml.")
    assert (tomllib.loads(saved)["shifted"]["path"], "other" in saved) == ("next.csv", False)


async def test_a_class_opens_on_the_lecturers_lesson(tmp_path):
    (tmp_path / "mine.toml").write_bytes((BUILT_IN / "threshold.toml").read_bytes())
    steps = "".join(f'[[step]]\nscenario = "mine.toml"\ntext = "{text}"\n' for text in ("Good morning.", "Goodbye."))
    (tmp_path / "lesson.toml").write_text(f"format = 1\n{steps}", "utf-8")
    with serving_web("--lesson", tmp_path / "lesson.toml") as server:
        async with opened(server.link) as tab:
            await tab.sees("Good morning.")
            await tab.type("\x1b[6~")
            await tab.sees("Goodbye.")


@pytest.mark.parametrize("options", [{}, {"command": [sys.executable, "-c", SPAWNING]}], ids=["as usual", "spawning"])
async def test_the_guest_past_the_cap_is_told_and_a_closed_tab_leaves_no_process(options):
    with serving_web("--max-guests", "1", **options) as server:
        async with opened(server.link) as first:
            await first.sees(READY)
            playing = len(server.processes)
            async with opened(server.link) as second:
                assert "The class is full" in await second.closes()
        await until(lambda: len(server.processes) == playing - 1)
        async with opened(server.link) as third:
            await third.sees(READY)


@pytest.mark.parametrize("options", [{}, {"command": [sys.executable, "-c", SPAWNING]}], ids=["as usual", "spawning"])
async def test_an_absent_guest_has_no_process_and_only_their_ticket_leads_to_their_step_and_guess(options):
    with serving_web("--lesson", "overfitting", **options) as server:
        async with opened(server.link, ticket=TICKET) as tab:
            await tab.sees("step 1 of")
            playing = len(server.processes)
            await tab.type("\r\r\r437")
            await tab.sees("437_")
        await until(lambda: len(server.processes) == playing - 1)
        async with opened(server.link, ticket=TICKET[::-1]) as other, opened(server.link, ticket=TICKET) as tab:
            await other.sees("step 1 of")
            await tab.sees("437_")
            await tab.type("\r")
            await tab.sees("Too high.")


async def test_an_idle_guest_is_let_go_though_the_page_keeps_answering():
    with serving_web("--idle-minutes", "1/20") as server:
        async with opened(server.link) as tab:
            assert "idle for a while" in await tab.closes()


@pytest.mark.skipif(sys.platform == "win32", reason="there, one process cannot ask another to stop")
async def test_guests_are_told_when_the_server_stops():
    with serving_web() as server:
        async with opened(server.link) as tab:
            await tab.sees(READY)
            server.process.terminate()
            assert "the server was stopped" in await tab.closes()
        assert server.process.wait() == 143


async def test_a_killed_server_leaves_no_process():
    with serving_web() as server:
        async with opened(server.link) as tab:
            await tab.sees(READY)
            processes = server.processes
            server.process.kill()
            await until(lambda: not any(map(_is_alive, processes)))


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_guest_whose_process_dies_is_told_and_the_next_one_plays(server, tab):
    max(server.processes, key=lambda process: (process.create_time(), process.pid)).kill()
    assert "failed" in await tab.closes()
    async with opened(server.link) as second:
        await second.sees(READY)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its guests")
async def test_a_guest_shares_the_warmed_memory_and_holds_no_socket_but_their_own(server, tab):
    guest = max(server.processes, key=lambda process: (process.create_time(), process.pid))
    memory = guest.memory_full_info()
    assert (memory.uss < memory.rss / 2, guest.net_connections("inet")) == (True, [])
    assert any("scipy/special" in each.path for each in guest.memory_maps())  # before any view needs it


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nowhere", "There is no scenario"),
        ("--lesson nowhere", "There is no lesson"),
        ("circle --lesson overfitting", "Give either"),
        ("--lesson overfitting -n 5", "Give either"),
        ("--lead", "Name one with --lesson"),
        ("--lesson overfitting --lead", "needs a terminal"),
        ("--authorized-keys keys", "are for SSH"),
        ("--idle-minutes nan", "is not a number"),
    ],
)
def test_bad_material_is_refused_before_any_guest_comes(cli, line, cause):
    status, out, error = cli(f"serve --web --port 0 {line}")
    assert (status, out, cause in error) == (2, "", True), error


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as own:
        port = own.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1 port {port}" in cli("serve --web --port", port)[2]
