"""The web server. The terminal in the browser is textual-serve's.

Its server is not used: that has no login, no check of origins and no cap, and starts each guest through a shell.
Every address here begins with the token, and the page's links are relative, so it works under any host name.
"""

import hmac
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import quote

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from tui_erm.serve.browser import BrowserTerminal
from tui_erm.serve.classroom import ONLY_HERE, TAKEN, Classroom, Welcome, is_loopback, secret

OURS, THEIRS = files("tui_erm.serve") / "page", files("textual_serve") / "static"
ASSETS = {
    "": (OURS / "index.html", "text/html"),
    "page.css": (OURS / "page.css", "text/css"),
    **{file.name: (file, "text/javascript") for file in OURS.iterdir() if file.name.endswith(".js")},
    "font.woff2": (OURS / "font.woff2", "font/woff2"),
    "xterm.css": (THEIRS / "css" / "xterm.css", "text/css"),
    "textual.js": (THEIRS / "js" / "textual.js", "text/javascript"),
}
HEADERS = {
    # The browser itself refuses any other host, and any page that would frame ours.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
CLOSED, NEEDS_NEW_TICKET = 4000, 4001  # after any other close code, the page comes back by itself
HEARTBEAT_SECONDS = 30  # finds guests who vanish without closing the connection
GOODBYE_SECONDS = 1.0
LONGEST_HEADER = 2**18  # bytes; a browser sends us the cookies of a whole university
PUNCTUATION = ".,;:!)]}>'\"*_…’”»。"  # that a link picks up from the sentence around it
NOT_FOUND = "Nothing is here. Open the whole link that your lecturer gave you."


class Site:
    def __init__(self, classroom: Classroom, token: str) -> None:
        self._classroom, self._token = classroom, token
        self._terminals: set[BrowserTerminal] = set()

    def application(self) -> web.Application:
        @web.middleware
        async def require_token(request: web.Request, handler: Handler) -> web.StreamResponse:
            token = request.match_info.get("token", "").rstrip(PUNCTUATION)
            if not hmac.compare_digest(quote(token, errors="replace"), self._token):
                raise web.HTTPNotFound(text=NOT_FOUND)
            return await handler(request)

        application = web.Application(middlewares=[require_token])
        application.router.add_get("/{token}", self._add_slash)
        application.router.add_get("/{token}/ws", self._session)
        application.router.add_get("/{token}/download/{key}", self._download)
        application.router.add_get("/{token}/{name:[^/]*}", self._asset)
        return application

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{self._token}/")

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"].rstrip(PUNCTUATION)
        if name not in ASSETS:
            raise web.HTTPNotFound(text=NOT_FOUND)
        file, content_type = ASSETS[name]
        response = web.Response(body=file.read_bytes(), content_type=content_type, headers=HEADERS)
        response.enable_compression()  # the terminal is half a megabyte, and a class shares one wireless link
        return response

    async def _download(self, request: web.Request) -> web.Response:
        for terminal in self._terminals:
            if download := terminal.downloads.get(request.match_info["key"]):
                disposition = f"attachment; filename*=UTF-8''{quote(download.name, safe='')}"
                headers = HEADERS | {"Content-Disposition": disposition, "Cache-Control": "no-store"}
                return web.Response(body=download.content, content_type="application/octet-stream", headers=headers)
        raise web.HTTPNotFound(text="That download has expired. Save it again from the playground.")

    async def _session(self, request: web.Request) -> web.WebSocketResponse:
        if not _is_from_our_page(request):
            raise web.HTTPForbidden(text="Only the playground's own page may open a session.")
        websocket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, timeout=GOODBYE_SECONDS, compress=False)
        await websocket.prepare(request)
        terminal = BrowserTerminal(websocket, request.query)
        self._terminals.add(terminal)
        try:
            farewell = await self._classroom.admit(terminal)
        finally:
            self._terminals.discard(terminal)
        await websocket.close(code=NEEDS_NEW_TICKET if farewell is TAKEN else CLOSED, message=farewell.reason.encode())
        return websocket


def _is_from_our_page(request: web.Request) -> bool:
    """A browser always says which site's page is asking, and no page can set either header."""
    if "Origin" not in request.headers:
        return True
    origin = re.fullmatch(r"(https?)://(.+?)(?::(\d+))?", request.headers["Origin"].lower())
    if not origin:
        return False
    scheme, name, port = origin.groups()
    port = port or {"http": 80, "https": 443}[scheme]
    # Each proxy on the way may add a host to the list, and may drop its port or spell out the default.
    hosts = ",".join([request.host, *request.headers.getall("X-Forwarded-Host", [])]).lower().split(",")
    return any(host.strip() in (name, f"{name}:{port}") for host in hosts)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A request that cannot be read is answered with the reason, and is nothing for the lecturer to see."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


@asynccontextmanager
async def listening(classroom: Classroom) -> AsyncIterator[Welcome]:
    policy, token = classroom.policy, secret(4)
    patience = 2 * GOODBYE_SECONDS  # aiohttp prints a traceback if this runs out just as a goodbye ends
    logger = logging.getLogger(__name__)
    logger.addFilter(_is_our_fault)
    application = Site(classroom, token).application()
    runner = web.AppRunner(
        application, access_log=None, logger=logger, shutdown_timeout=patience, max_field_size=LONGEST_HEADER
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, policy.host, policy.port).start()
        name = f"[{policy.address}]" if ":" in policy.address else policy.address
        link = f"http://{name}:{runner.addresses[0][1]}/{token}/"
        yield Welcome(f"Guests open: {link}", link, ONLY_HERE if is_loopback(policy.host) else "")
    finally:
        await runner.cleanup()
