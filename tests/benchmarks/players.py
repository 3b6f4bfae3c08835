"""Compare searches of 20,000 and 200,000 players, alternating between two rooms."""

import asyncio
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.http_client import Connection
from tests.benchmarks.servers import DATABASES, running_server

PLAYERS, ROUNDS, WARM_UP = (20_000, 200_000), 110, 10
TYPED = {
    "two letters": "ma",
    "a common first name": "maria",
    "the start of a whole name": "unica+ejem",
    "a whole name": "unica+ejemplo",
    "nobody's name": "nobody",
    "a card": "0012345",
}
PATHS = {
    "as you type": "/api/v1/players/matches?typed=",
    "the Players page": "/players?words=",
    "GET /players": "/api/v1/players?words=",
}


async def compare(rooms):
    floors = [Connection(address, {"Cookie": keys["cookie"]}) for address, keys in rooms]

    async def timed(connection, path):
        await connection.request(path)
        return connection.elapsed

    for where, path in PATHS.items():
        for what, typed in TYPED.items():
            times = [[await timed(one, path + typed) for one in floors] for _ in range(ROUNDS)]
            small, large = (1000 * median(one) for one in zip(*times[WARM_UP:], strict=True))
            figures = f"{small:6.1f} ms {large:6.1f} ms  ratio {large / small:.2f}"
            print(f"{where:18}{what:27}{figures}", flush=True)


def main(*databases):
    for database in databases or DATABASES:
        with ExitStack() as stack:
            servers = (running_server("add_players", n, database=database) for n in PLAYERS)
            rooms = [*map(stack.enter_context, servers)]
            print(f"{database}: {PLAYERS[0]:,} players, and {PLAYERS[1]:,}")
            asyncio.run(compare(rooms))
