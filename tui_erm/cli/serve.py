"""The command that gives a class its playgrounds."""

import sys
from pathlib import Path
from typing import Any

import click

from tui_erm.cli import options
from tui_erm.cli.output import emit
from tui_erm.core.settings import whole_from
from tui_erm.errors import InputError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", callback=options.read_by(whole_from(0, 65535)), default="2222", help="0 picks a free one.")
@click.option("--host-key", type=click.Path(path_type=Path), metavar="FILE", help="Made if it is missing.")
@click.option("--authorized-keys", type=click.Path(path_type=Path), metavar="FILE", help="Public keys to admit.")
@click.option("--max-guests", callback=options.read_by(whole_from(1, 1000)), default="40", show_default=True)
@click.option("--idle-minutes", type=click.FloatRange(0.001, 1e4), default=30, show_default=True)
@options.look
def serve(light: bool, ascii_only: bool, host_key: Path | None, **rules: Any) -> int:
    """Give each SSH guest a playground of their own."""
    from importlib.util import find_spec

    if sys.platform == "win32" or not find_spec("asyncssh"):
        raise InputError("`serve` needs Linux or macOS and the ssh extra. In the checkout: pip install '.[ssh]'")
    from tui_erm.serve.server import Rules, serve

    key = host_key or Path(click.get_app_dir("tui-erm")) / "host_key"
    return serve(Rules(host_key=key, flags=("--light",) * light + ("--ascii",) * ascii_only, **rules), emit)
