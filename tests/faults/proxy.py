"""A TCP proxy to put between the bot and PostgreSQL, and then to break."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Proxy:
    def __init__(self, database_url):
        self._target = make_url(database_url)
        self._lines = []
        self.away = False  # refuses every connection
        self.doomed = None  # an id; the line that carries it falls silent at its next commit
        self.commit_arrives = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        through = self._target.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        self.url = through.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.go_away()

    def go_away(self):
        self.away = True
        for line in self._lines:
            line.transport.abort()

    async def _serve(self, from_bot, to_bot):
        if self.away:
            return to_bot.transport.abort()
        from_server, to_server = await asyncio.open_connection(
            self._target.host, self._target.port or 5432
        )
        self._lines += [to_bot, to_server]
        answers = asyncio.create_task(self._answer(from_server, to_bot))
        doomed = False
        with suppress(ConnectionError):
            while data := await from_bot.read(1 << 16):
                if self.doomed and self.doomed.to_bytes(8) in data:
                    doomed, self.doomed = True, None
                if doomed and b"COMMIT" in data:
                    answers.cancel()  # as when a cable is pulled: neither end is told
                    return to_server.write(data if self.commit_arrives else b"")
                to_server.write(data)
        return to_server.close()

    async def _answer(self, from_server, to_bot):
        with suppress(ConnectionError):
            while data := await from_server.read(1 << 16):
                to_bot.write(data)
        to_bot.close()
