"""A webhook that logs each request, across reboots. To a client, it also passes for a proxy."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

LOG = Path("/var/log/hook")
PORT, TLS_PORT = 8099, 8443
CERTIFICATE = "/opt/hook.pem"  # signed by itself


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        with LOG.open("a") as log:
            log.write(f"{self.path} {self.headers.get('X-Key', '-')} {body}\n")
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST


if __name__ == "__main__":
    LOG.touch()
    plain, private = (ThreadingHTTPServer(("127.0.0.1", at), Handler) for at in (PORT, TLS_PORT))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(CERTIFICATE, "/opt/hook.key")
    private.socket = tls.wrap_socket(private.socket, server_side=True)
    threading.Thread(target=private.serve_forever).start()
    plain.serve_forever()
