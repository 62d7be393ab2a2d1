import re


class Line:
    """Stands between a page and its sockets. While cut, it loses frames and tells nobody."""

    def __init__(self, page):
        self.loses_sent = self.loses_received = False
        self.rewrite = lambda frame: frame
        self.connections = 0
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def cut(self):
        self.loses_sent = self.loses_received = True

    def mend(self):
        self.loses_sent = self.loses_received = False

    def _connect(self, browser):
        self.connections += 1
        server = browser.connect_to_server()
        browser.on_message(lambda frame: self.loses_sent or server.send(self.rewrite(frame)))
        server.on_message(lambda frame: self.loses_received or browser.send(frame))


class Network(Line):
    """While cut, the page's requests to the API fail as well."""

    def __init__(self, page):
        super().__init__(page)
        # A request from a closing page passes any route.
        page.add_init_script("""
          const send = fetch;
          window.fetch = (url, init) => send(url, { ...init, keepalive: false });
        """)
        page.route(
            "**/api/**", lambda route: route.abort() if self.loses_sent else route.fallback()
        )
