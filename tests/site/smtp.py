"""A mail server on loopback, which can be told how to answer."""

import socketserver
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy

SILENCE = object()


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.connections += 1
        self.answer("greeting", "220 ready")
        for line in self.rfile:
            command = line.decode().strip()
            if command.upper() == "DATA":
                self.wfile.write(b"354 go on\r\n")
                self.take_message()
            elif command.upper().startswith("EHLO"):
                self.answer(command, "250-hello\r\n250 AUTH PLAIN")
            else:
                self.answer(command, "221 bye" if command.upper() == "QUIT" else "250 ok")

    def take_message(self):
        content = b"".join(iter(self.rfile.readline, b".\r\n"))
        if "message" not in self.server.answers:
            self.server.received.append(message_from_bytes(content, policy=policy.default))
        self.answer("message", "250 taken")

    def answer(self, step, usual):
        self.server.on_step(step)
        special = (text for word, text in self.server.answers.items() if word in step.lower())
        if (text := next(special, usual)) is not SILENCE:
            self.wfile.write(f"{text}\r\n".encode())


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        # By a word of the command, or "greeting", or "message" for the end of one.
        self.answers = {}
        self.on_step = lambda step: None
        self.received, self.connections = [], 0
        # With an SSLContext, it speaks TLS from the start.
        self.tls = None

    def get_request(self):
        link, address = super().get_request()
        return self.tls.wrap_socket(link, server_side=True) if self.tls else link, address

    @property
    def recipients(self):
        return [message["To"] for message in self.received]


@contextmanager
def mail_server():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()
