"""Compare response times with 10,000 and 100,000 stored hands, alternating between two rooms."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.http_client import Connection
from tests.benchmarks.servers import commands, running_server

HANDS, ROUNDS = (10_000, 100_000), 60
PAGES = {
    "the console": "/api/v1/console",
    "search, the latest": "/floor/hands",
    "search by table": "/floor/hands?table=3",
    "search by table and number": "/floor/hands?table=3&number=20",
    "search by dealer": "/floor/hands?dealer=dealer3",
    "search by player": "/floor/hands?player=regular+{player}",
    "search, nobody's name": "/floor/hands?player=nobody",
    "search by table and time": "/floor/hands?table=3&until={early}",
    "search by time alone": "/floor/hands?until={early}",
    "the API's hands of a table": "/api/v1/hands?table=3",
    "a day's figures": "/api/v1/report?day={day}",
    "a day's report": "/reports/period?day={day}",
    "a page of the ledger": "/api/v1/ledger?table=3",
}


async def compare(rooms):
    def show(what, timings):
        small, large = (1000 * median(one) for one in zip(*timings[10:], strict=True))
        print(f"{what:30} {small:6.1f} ms {large:6.1f} ms  ratio {large / small:.2f}", flush=True)

    async def timed(connection, *request):
        await connection.request(*request)
        return connection.elapsed

    firsts = [(address, keys["tables"][0]) for address, keys in rooms]
    dealers = [(Connection.with_token(at, t["token"]), t["id"], commands(t)) for at, t in firsts]
    show(
        "a command",
        [
            [
                await timed(connection, f"/api/v1/tables/{id}/commands", next(s))
                for connection, id, s in dealers
            ]
            for _ in range(4 * ROUNDS)
        ],
    )
    floors = [(Connection(at, {"Cookie": keys["cookie"]}), keys) for at, keys in rooms]
    for what, path in PAGES.items():
        show(
            what,
            [
                [await timed(connection, path.format(**keys)) for connection, keys in floors]
                for _ in range(ROUNDS)
            ],
        )


def main():
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = [running_server("populate_by_copying", n) for n in HANDS]
        rooms = [*pool.map(stack.enter_context, servers)]
        print(f"{HANDS[0]:,} hands, and {HANDS[1]:,}")
        asyncio.run(compare(rooms))
