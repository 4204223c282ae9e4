import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    """Stands between any browser and the site, as a link that can go down."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.site, self.is_up, self.ends = site, True, []

    def finish_request(self, browser, address):
        self.ends.append(browser)
        if not self.is_up:
            return
        with socket.create_connection(("127.0.0.1", self.site.port)) as site:
            answers = threading.Thread(target=carry, args=(site, browser), daemon=True)
            answers.start()
            carry(browser, site)
            answers.join()

    def cut(self):
        self.is_up = False
        for end in self.ends:
            hang_up(end)

    def mend(self):
        self.is_up = True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.cut()
        self.server_close()


def carry(source, destination):
    with suppress(OSError):
        while data := source.recv(65536):
            destination.sendall(data)
    hang_up(destination)


def hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
