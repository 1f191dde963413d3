"""A static web host on this machine."""

import contextlib
import functools
import http.server
import threading


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_head(self):
        # Two editions that a test writes may share one second.
        del self.headers["If-Modified-Since"]
        return super().send_head()


@contextlib.contextmanager
def hosting(folder):
    """Gives the address of a static host. After this, nothing answers there."""
    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
