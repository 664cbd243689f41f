"""A model hub on localhost that serves one folder under every name."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

COMMIT = "c" * 40


class MockHub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []  # (method, path, headers)
        self.status = None  # to answer everything with
        self.damages = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def ranges_of_weights(self):
        return [
            headers["Range"]
            for method, path, headers in self.requests
            if method == "GET" and path.endswith(".safetensors")
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.command, self.path, self.headers))
        file = hub.folder / self.path.partition("/resolve/")[2].partition("/")[2]
        if hub.status or not file.is_file():
            self.send_error(hub.status or 404)
            return
        content = file.read_bytes()
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")[0])
        self.send_response(206 if start else 200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[::-1] if hub.damages else content[start:])

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass
