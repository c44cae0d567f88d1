"""A network on loopback that can be slow, go silent or break."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, server):
        self.delay = 0.0  # seconds, each way
        self.drops = set()  # "up" is towards the server
        self._server, self._ends, self.loop = server, [], asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        listening = self.run(asyncio.start_server(self._link, "127.0.0.1", 0))
        self.port = listening.sockets[0].getsockname()[1]
        self.page = f"http://127.0.0.1:{self.port}/{server.query}"
        self._ends.append(listening)

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(30)

    async def _link(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._server.port)
        self._ends += writer, far_writer
        await asyncio.gather(self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down"))

    async def _carry(self, reader, writer, way):
        """Once something is lost, nothing more gets through on that link: not even its closing."""
        is_broken = False
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if not (is_broken := is_broken or way in self.drops):
                    await asyncio.sleep(self.delay)
                    writer.write(data)
        if not is_broken:
            writer.close()

    async def close(self):
        for end in self._ends:
            end.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


@contextmanager
def relayed(server):
    relay = Relay(server)
    try:
        yield relay
    finally:
        relay.run(relay.close())
        relay.loop.call_soon_threadsafe(relay.loop.stop)
        relay.thread.join()
        relay.loop.close()
