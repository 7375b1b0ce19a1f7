# mypy: allow-subclassing-any, allow-untyped-calls
"""Voilà, serving the menu and nothing else."""

import secrets
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from tornado.web import RequestHandler
from voila.app import Voila  # type: ignore[import-untyped]

from ..core.errors import BadArgument
from ..core.text import Text

_CODE = """
import os
from kq_notebooks.classroom.menu import App

os.chdir({folder!r})
App({lang!r})
"""
_NO_OTHER_HOST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


class _Server(Voila):
    on_listening: Callable[[str], None]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("voila")))

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out of the link, and ends on a page that asks for it."""
        self.on_listening(f"{self.display_url.partition('?')[0]}?token={self.token}")


def _set_xsrf_cookie(handler: RequestHandler, **_: object) -> None:
    """Without it a closing tab is refused when it asks for its kernel to be stopped."""
    handler.xsrf_token  # noqa: B018 (reading it sets the cookie)


def serve(folder: Path, lang: str, ip: str, port: int, browser: bool, tell: Callable[[Text], None]) -> None:
    """Until Ctrl+C. The served notebook lies in a folder of its own, so that no user's file is on offer."""

    def announce(link: str) -> None:
        tell(Text("classroom.app.link", link=link))
        tell(Text("classroom.app.running", folder=folder))
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    with TemporaryDirectory() as root:
        path = Path(root, "kq.ipynb")
        cell = nbformat.v4.new_code_cell(_CODE.format(folder=str(folder), lang=lang))
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        about = {"kernelspec": kernel, "title": Text("classroom.title").say(lang)}
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=about), path)
        server = _Server(connection_dir_root=root)
        server.on_listening = announce
        # Given as arguments, these hold whatever the user's Jupyter configuration says.
        settings = {
            "Voila.ip": ip,
            "Voila.port": port,
            "Voila.token": secrets.token_hex(24),
            "Voila.root_dir": root,
            "Voila.open_browser": True,
            "Voila.log_level": "ERROR",
            "VoilaConfiguration.allow_template_override": "NO",
        }
        server.initialize([str(path), *(f"--{name}={value}" for name, value in settings.items())])
        server.voila_configuration.prelaunch_hook = _set_xsrf_cookie
        server.tornado_settings = {"headers": {"Content-Security-Policy": _NO_OTHER_HOST}}
        try:
            server.start()
        except (OSError, UnicodeError) as error:
            raise BadArgument(Text("classroom.app.cannot_listen", ip=ip, cause=error)) from error
