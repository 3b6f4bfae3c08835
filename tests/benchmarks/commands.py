"""The command route's throughput against that of a bare view, turn about on one server."""

import asyncio
import time
from statistics import median, quantiles

from tests.benchmarks.http_client import Connection
from tests.benchmarks.servers import DATABASES, commands, running_server

WARMING, ROUNDS, REQUESTS = 8, 41, 128  # many short rounds, as the machine's speed drifts
ROUTES = ("/api/v1/tables/{}/commands", "/bare", "/api/v1/bare")


async def compare(address, tables):
    connections = [Connection.with_token(address, table["token"]) for table in tables]
    scripts = [table.setdefault("script", commands(table)) for table in tables]

    async def a_second(route):
        share = REQUESTS // len(tables)
        bodies = [[next(one) if "{}" in route else {} for _ in range(share)] for one in scripts]

        async def client(connection, table, its_bodies):
            for body in its_bodies:
                await connection.request(route.format(table["id"]), body)

        began = time.perf_counter()
        await asyncio.gather(*map(client, connections, tables, bodies))
        return REQUESTS / (time.perf_counter() - began)

    rounds = [[await a_second(route) for route in ROUTES] for _ in range(WARMING + ROUNDS)]
    rounds = rounds[WARMING:]
    low, ratio, high = quantiles(ours / bare for ours, bare, _ in rounds)
    ours, bare, _ = map(median, zip(*rounds, strict=True))
    return (
        f"bare {bare:.0f} a second, commands {ours:.0f}; "
        f"ratio {ratio:.2f} (quartiles {low:.2f} and {high:.2f}); with the API's short way "
        f"for the bare view too, {median(ours / short for ours, _, short in rounds):.2f}"
    )


def main(*databases):
    for database in databases or DATABASES:
        with running_server(database, "fill", 0) as (address, keys):
            for clients in (1, 8):
                found = asyncio.run(compare(address, keys["tables"][:clients]))
                print(f"{database}, {clients} at a time: {found}", flush=True)
