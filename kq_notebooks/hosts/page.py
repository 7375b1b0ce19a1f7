"""A screen recorded into one HTML file, which needs neither Python nor a network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable

from ..core.progress import progress_bar
from ..screens import client
from ..screens.html import Html, tag, together
from ..screens.screen import Event, Screen
from ..screens.wire import parts

_NO_NETWORK = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def page(screen: Screen, keys: Iterable[str], without_script: Html) -> str:
    """Records the frame that each key leads to, from wherever it is clicked. The page opens on the first.

    Each distinct part is stored once, and a frame names its parts by their numbers.
    """
    numbers: dict[str, int] = {}
    frames: dict[str, list[int]] = {}
    keys, title = list(keys), screen.summary().say(screen.lang)
    with progress_bar(len(keys), screen.summary(), shown=False) as report:
        for key in keys:
            screen.handle(Event("click", key))
            named = parts(screen.showing(), screen.lang).items()
            frames[key] = [numbers.setdefault(json.dumps(part), len(numbers)) for part in named]
            report(len(frames))
    recording = f'{{"parts": [{",".join(numbers)}], "frames": {json.dumps(frames)}}}'
    packed = b64encode(gzip.compress(recording.encode(), mtime=0)).decode()
    policy = tag("meta", http_equiv="Content-Security-Policy", content=_NO_NETWORK)
    body = together(
        tag("header.kq-root.kq-bar", tag("b", title)),
        tag("main", tag("div.kq-opening", without_script), data_recording=packed),
        tag("script", Html(client.script("recording")), type="module"),
    )
    return client.document(title, screen.lang, together(policy, tag("style", Html(client.styles()))), body)
