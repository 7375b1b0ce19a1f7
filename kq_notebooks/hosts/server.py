"""Screens in any browser: one Tornado process, and a WebSocket for each tab."""

import asyncio
import errno
import json
import secrets
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..core.errors import BadArgument
from ..core.text import LANGUAGES, Text
from ..screens import client
from ..screens.html import Html, tag, together
from ..screens.screen import Screen
from ..screens.wire import Message, Wire
from .viewers import Viewers

_PORTS_TRIED = 50
_LARGEST_MESSAGE = 1_000_000
_NO_OTHER_HOST = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


class Place(NamedTuple):
    """A page of the site."""

    title: Text
    screen: Callable[..., Screen]
    """Needs no argument but ``lang=``."""
    header: Callable[[str], Html] = lambda lang: Html()


class Site:
    """Pages by their paths, behind one token."""

    def __init__(self, places: Mapping[str, Place], lang: str) -> None:
        self.places, self.lang = places, lang
        self.token, self.viewers = secrets.token_hex(24), Viewers()
        self.cookie = f"kq-{secrets.token_hex(4)}"

    def listen(self, ip: str, port: int) -> str:
        """Begin to serve on the running event loop, from the first free port on. Returns the link."""
        sockets = _bound(ip, port)
        routes: list[Any] = [("/socket", _Socket), (r"/client\.(js|css)", _Client), ("/(.*)", _Page)]
        application = Application(
            routes,
            site=self,
            compress_response=True,
            log_function=lambda handler: None,
            websocket_max_message_size=_LARGEST_MESSAGE,
            websocket_ping_interval=20,
        )
        HTTPServer(application).add_sockets(sockets)
        PeriodicCallback(self.viewers.free_idle, 60_000).start()
        host = socket.gethostname() if ip in ("0.0.0.0", "::") else f"[{ip}]" if ":" in ip else ip
        return f"http://{host}:{sockets[0].getsockname()[1]}/?token={self.token}"

    def serve(self, ip: str, port: int, announce: Callable[[str], object]) -> None:
        """Until Ctrl+C."""

        async def for_ever() -> None:
            announce(self.listen(ip, port))
            while True:
                await asyncio.sleep(1)  # Windows notices Ctrl+C only when the loop wakes

        with suppress(KeyboardInterrupt):
            asyncio.run(for_ever())


def _bound(ip: str, first_port: int) -> list[socket.socket]:
    for port in range(first_port, min(first_port + _PORTS_TRIED, 2**16)):
        try:
            return bind_sockets(port, ip)
        except (OSError, UnicodeError) as error:
            cause = error
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                break
    raise BadArgument(Text("ui.server.cannot_listen", ip=ip, cause=cause))


class _Handler(RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @property
    def lang(self) -> str:
        lang = self.get_argument("lang", "")
        return lang if lang in LANGUAGES else self.site.lang

    def is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self.site.token.encode())

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _NO_OTHER_HOST)
        self.set_header("Cache-Control", "no-cache")


class _Client(_Handler):
    def get(self, suffix: str) -> None:
        self.set_header("Content-Type", f"text/{'css' if suffix == 'css' else 'javascript'}; charset=utf-8")
        self.write(client.styles() if suffix == "css" else client.script("socket"))


class _Page(_Handler):
    def get(self, path: str) -> None:
        """The token comes once, in the link, and is then kept in a cookie."""
        site, lang = self.site, self.lang
        if self.is_token(self.get_argument("token", None)):
            self.set_cookie(site.cookie, site.token, httponly=True, samesite="Lax")
            self.redirect(f"/{path if path in site.places else ''}?lang={lang}")
        elif path == "login":
            self._write(Text("ui.server.token"), self._token_form())
        elif not self.is_token(self.get_cookie(site.cookie)):
            self.redirect(f"/login?lang={lang}")
        elif path not in site.places:
            self.redirect(f"/?lang={lang}")
        else:
            place, script = site.places[path], tag("script", type="module", src="/client.js")
            opening = tag("p.kq-opening", Text("ui.server.opening", name=place.title).say(lang))
            main = tag("main", opening, data_place=f"/{path}")
            self._write(place.title, together(place.header(lang), main, script))

    def _token_form(self) -> Html:
        how, name = (Text(f"ui.server.{key}").say(self.lang) for key in ("how_to_enter", "token"))
        field = tag("input", name="token", aria_label=name, placeholder=name, autofocus=True)
        return tag("form.kq-root.kq-login", tag("p", how), field, action="/")

    def _write(self, title: Text, body: Html) -> None:
        styles = tag("link", rel="stylesheet", href="/client.css")
        self.write(client.document(title.say(self.lang), self.lang, styles, body))


class _Socket(_Handler, WebSocketHandler):
    """A tab keeps its screens under a name of its own, so that it finds them again after a reload."""

    _wire: Wire | None = None

    def prepare(self) -> None:
        if not self.is_token(self.get_cookie(self.site.cookie)):
            raise HTTPError(403)
        if self.get_argument("place", "").strip("/") not in self.site.places:
            raise HTTPError(404)

    async def open(self, *_: str, **__: str) -> None:
        self._loop, path = IOLoop.current(), self.get_argument("place", "").strip("/")
        make = self.site.places[path].screen
        screen = await self.site.viewers.screen(self.get_argument("tab", "")[:64], path, self.lang, make)
        if self.ws_connection:
            self._wire = Wire(screen, self._send)
            screen.watchers.append(self._push)

    def on_message(self, message: str | bytes) -> None:
        with suppress(ValueError, RecursionError):
            if self._wire and isinstance(event := json.loads(message), dict):
                self._wire.receive(event)

    def on_close(self) -> None:
        if self._wire:
            self._wire.screen.watchers.remove(self._push)
            self._wire = None

    def _push(self) -> None:
        """From any thread."""
        self._loop.add_callback(self.on_message, "{}")

    def _send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(json.dumps(message)).add_done_callback(lambda sent: sent.exception())
