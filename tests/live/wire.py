import json


class Wire:
    """Stands between a page and the real server, to cut or to silence the game's socket."""

    def __init__(self):
        self.is_silent = False
        # "before" or "after" the server gets the page's next command.
        self.cut_at_command = None
        self.connections = 0
        # While this is a list, the server's messages wait in it.
        self.held = None

    def tap(self, page):
        page.route_web_socket("**/ws/games/**", self.connect)

    def connect(self, page_end):
        server_end = page_end.connect_to_server()
        self.connections += 1
        self.ends = page_end, server_end
        line = {"is_dead": self.is_silent}

        def is_dead():
            line["is_dead"] |= self.is_silent
            return line["is_dead"]

        def to_server(message):
            when = "commands" in json.loads(message) and self.cut_at_command
            if not is_dead() and when != "before":
                server_end.send(message)
            if when:
                self.cut_at_command, line["is_dead"] = None, True
                page_end.close(code=1001)

        def to_page(message):
            if self.held is not None:
                self.held.append(message)
            elif not is_dead():
                page_end.send(message)

        page_end.on_message(to_server)
        server_end.on_message(to_page)

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.ends[0].send(message)

    def cut(self):
        for end in self.ends:
            end.close(code=3000)
