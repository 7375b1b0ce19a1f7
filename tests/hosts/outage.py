"""A relay between the browser and one of our servers, which can be cut as a network can."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, url):
        self._target = "127.0.0.1", int(url.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._open, self._is_cut, self.refused = [], False, 0
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def cut(self):
        self._is_cut, self.refused = True, 0
        for end in self._open:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        yield
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._is_cut:
                    near.close()
                    self.refused += 1
                    continue
                far = socket.create_connection(self._target)
                self._open += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)
