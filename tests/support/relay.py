"""A relay on loopback, in front of a test's own server, whose connections can be cut."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, link):
        self.port = urlsplit(link).port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{self.port}/", f":{self.listener.getsockname()[1]}/")
        self.is_up = True
        self.pairs, self._severed = [], set()

    def cut(self, tell_browser=True):
        """As when Wi-Fi drops: the server hears nothing, and goes on holding its end."""
        for near, far in self.pairs:
            self._severed |= {near, far}
            if tell_browser:
                with suppress(OSError):
                    near.shutdown(socket.SHUT_RDWR)

    def accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.port))
                self.pairs.append((near, far))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._severed:
                sink.sendall(data)
            if source not in self._severed:
                sink.shutdown(socket.SHUT_WR)


@contextmanager
def relayed(link):
    relay = Relay(link)
    threading.Thread(target=relay.accept, daemon=True).start()
    try:
        yield relay
    finally:
        for end in (relay.listener, *(end for pair in relay.pairs for end in pair)):
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
