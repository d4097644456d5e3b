"""A proxy on loopback that delays and limits what passes, as a classroom's Wi-Fi does."""

import contextlib
import queue
import socket
import socketserver
import threading
import time
from collections.abc import Iterator

CHUNK = 1 << 13  # bytes


def _carry(source: socket.socket, target: socket.socket, delay: float, bytes_a_second: float) -> None:
    on_the_way: queue.Queue[tuple[float, bytes]] = queue.Queue()

    def deliver() -> None:
        with contextlib.suppress(OSError):
            for due, chunk in iter(on_the_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    (delivering := threading.Thread(target=deliver, daemon=True)).start()
    free_at = 0.0
    with contextlib.suppress(OSError):
        while chunk := source.recv(CHUNK):
            free_at = max(free_at, time.monotonic()) + len(chunk) / bytes_a_second
            on_the_way.put((free_at + delay, chunk))
            time.sleep(max(0, free_at - time.monotonic() - 0.02))  # the sender waits, as on a full line
    on_the_way.put((0, b""))
    delivering.join()


@contextlib.contextmanager
def slow_line(port: int, round_trip: float, megabits: float) -> Iterator[str]:
    """The address at which `port` answers that slowly. Each connection has the whole rate, each way."""
    pace = round_trip / 2, megabits * 1e6 / 8

    class Connection(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                for end in (server, self.request):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                (
                    up := threading.Thread(target=_carry, args=(self.request, server, *pace), daemon=True)
                ).start()
                _carry(server, self.request, *pace)
                up.join()

    class Proxy(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64

    with Proxy(("127.0.0.1", 0), Connection) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}/"
        finally:
            proxy.shutdown()
