"""The command that gives a class its playgrounds."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from tui_erm.cli import options
from tui_erm.cli.output import emit
from tui_erm.core.settings import real_from, whole_from
from tui_erm.errors import InputError
from tui_erm.ui.terminal.abilities import require_terminal

if TYPE_CHECKING:
    from tui_erm.serve.classroom import Server
    from tui_erm.ui.state.state import State

SSH_PORT, WEB_PORT = 2222, 8000


@click.command(cls=options.TakesParameters)
@click.argument("scenario", required=False)
@click.option("--lesson", metavar="NAME|FILE", help="Open on a lesson, in place of a scenario.")
@click.option("--lead", is_flag=True, help="Play the lesson in this terminal, with the guests following.")
@click.option("--web", is_flag=True, help="Serve browsers, in place of SSH.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@options.number(
    "--port", whole_from(0, 65535), "N", help=f"{SSH_PORT} by default, or {WEB_PORT} with --web. 0 picks a free one."
)
@click.option("--host-key", type=click.Path(path_type=Path), metavar="FILE", help="For SSH. Made if it is missing.")
@click.option("--authorized-keys", type=click.Path(path_type=Path), metavar="FILE", help="For SSH: keys to admit.")
@options.number("--max-guests", whole_from(1, 1000), "N", default="100", show_default=True)
@options.number("--idle-minutes", real_from(0.001, 10_000), "M", default="30", show_default=True)
@options.settings
@options.screen
def serve(
    lead: bool,
    web: bool,
    host: str,
    port: int | None,
    host_key: Path | None,
    authorized_keys: Path | None,
    max_guests: int,
    idle_minutes: float,
    **material: Any,
) -> int:
    """Give each guest a playground of their own, over SSH or in a browser."""
    if web and (host_key or authorized_keys):
        raise InputError("--host-key and --authorized-keys are for SSH. With --web, the link admits guests.")
    if lead and not material["lesson"]:
        raise InputError("--lead plays a lesson for the class. Name one with --lesson.")
    server = _web_server() if web else _ssh_server(host_key, authorized_keys)
    opening = replace(_opening(**material), downloads=web)
    from tui_erm.serve import classroom, running
    from tui_erm.ui.lessons.together.moves import gathered

    if lead:
        require_terminal("leave out --lead")
        opening = gathered(opening)

    usual_port = WEB_PORT if web else SSH_PORT
    policy = classroom.Policy(host, usual_port if port is None else port, max_guests, idle_minutes)
    return running.serve(server, policy, opening, emit)


def _web_server() -> "Server":
    if not find_spec("textual_serve"):
        raise InputError('`serve --web` needs the web extra. In the checkout: pip install ".[web]"')
    from tui_erm.serve import web

    return web.listening


def _ssh_server(host_key: Path | None, authorized_keys: Path | None) -> "Server":
    if not find_spec("asyncssh"):
        raise InputError('`serve` needs the ssh extra. In the checkout: pip install ".[ssh]"')
    from tui_erm.serve import ssh

    host_key = host_key or Path(click.get_app_dir("tui-erm")) / "host_key"
    return partial(ssh.listening, host_key=host_key, authorized_keys=authorized_keys)


def _opening(scenario: str | None, lesson: str | None, light: bool, ascii_only: bool, **flags: Any) -> "State":
    """What every guest sees first. It is read and checked now, so that it cannot fail in front of the class."""
    from tui_erm.serve.limits import GuestLimit, is_too_heavy
    from tui_erm.ui import lessons
    from tui_erm.ui.charts.inks import Look
    from tui_erm.ui.lessons.touring import opening

    if lesson is None:
        state, _ = options.open_screen(scenario or "threshold", **flags)
        if is_too_heavy(state.scenario):
            print("This is more work than guests may choose for themselves, so a class may be slow.", file=sys.stderr)
    elif scenario or any(value is not None for value in flags.values()):
        raise InputError("A lesson names its own scenarios and settings. Give either those or --lesson.")
    else:
        state = opening(lessons.load(lesson))
    return replace(state, look=Look(light, ascii_only), guest=True, limit=GuestLimit(state.scenario))
