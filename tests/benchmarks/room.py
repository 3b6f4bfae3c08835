"""The largest room at its real pace, as production runs it: tablets, streams, consoles, audits."""

import asyncio
import json
import os
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from tests.benchmarks import seed_data
from tests.benchmarks.http_client import Connection
from tests.benchmarks.servers import commands
from tests.production import Production

CONSOLES, SECONDS_A_TAP, TAPS_A_CALL, WARMING = 10, 2, 1000, 15


class Load:
    def __init__(self, room, keys):
        self.room, self.addresses = room, cycle(room.addresses)
        self.keys, self.rng = keys, random.Random(1)
        self.took, self.errors, self.backlog = defaultdict(list), Counter(), []
        self.began = time.monotonic() + WARMING

    async def run(self, seconds):
        clients = [self.tablet(table) for table in self.keys["tables"]]
        clients += [self.console() for _ in range(CONSOLES)]
        tasks = [asyncio.create_task(self.counting_errors(one)) for one in clients]
        await asyncio.sleep(WARMING)
        before = _cpu(self.room)
        await asyncio.sleep(seconds)
        self.cores = {name: (now - before[name]) / seconds for name, now in _cpu(self.room).items()}
        for task in tasks:
            task.cancel()

    async def counting_errors(self, client):
        try:
            await client
        except (OSError, EOFError, ValueError) as error:
            self.errors[repr(error)] += 1

    async def ask(self, what, connection, *request):
        answer = await connection.request(*request)
        if time.monotonic() > self.began:
            self.took[what].append(1000 * connection.elapsed)
        return answer

    async def tablet(self, table):
        connection, stream = (
            Connection.with_token(next(self.addresses), table["tablet"]) for _ in range(2)
        )
        next(self.addresses)  # or every tap would go to one process, and every stream to the other
        script, who = commands(table, seed_data.tablet_commands), {"badge": table["badge"]}

        def tap(count):
            now = datetime.now(UTC).isoformat()
            return "/api/v1/tablet/taps", {
                "commands": [*islice(script, count)],
                "device_at": now,
                **who,
            }

        async def listen():
            async for _ in stream.events(f"/api/v1/tables/{table['id']}/stream"):
                pass

        async def deal():
            # The tables start at different points, so that their hands do not end together.
            await connection.request(*tap(self.rng.randrange(1, 25)))
            due = time.monotonic()
            while True:
                due += SECONDS_A_TAP * self.rng.uniform(0.2, 1.8)
                await asyncio.sleep(due - time.monotonic())
                await self.ask("tap", connection, *tap(1))
                if self.rng.randrange(TAPS_A_CALL) == 0:
                    for action in ("open", "cancel"):
                        await self.ask(
                            "call", connection, "/api/v1/tablet/call", {"action": action, **who}
                        )
                        await asyncio.sleep(1)

        await asyncio.sleep(self.rng.uniform(0, WARMING / 2))
        await asyncio.gather(listen(), deal())

    async def console(self):
        """It loads when the page does: see `onTableChanged` in floor/main.js."""
        at, cookie = next(self.addresses), {"Cookie": self.keys["cookie"]}
        connection, stream, wanted = Connection(at, cookie), Connection(at, cookie), asyncio.Event()
        loop, wants_all = asyncio.get_running_loop(), asyncio.Event()

        async def listen():
            besides_play, later = None, 0
            async for event in stream.events("/api/v1/stream"):
                if besides_play != (besides_play := event["entry"] - event["seq"]):
                    wanted.set()
                if later < loop.time():
                    later = loop.time() + 0.025 * len(self.keys["tables"])
                    loop.call_at(later, lambda: (wants_all.set(), wanted.set()))

        async def load():
            while await wanted.wait():
                wanted.clear()
                if wants_all.is_set():
                    wants_all.clear()
                    shown = await self.ask("console", connection, "/api/v1/console")
                    if time.monotonic() > self.began:
                        self.backlog.append(json.loads(shown)["audits"]["hands"])
                else:
                    await self.ask("alert", connection, "/api/v1/console/waiting")
                await asyncio.sleep(0.25)

        await asyncio.sleep(self.rng.uniform(0, 5))
        await asyncio.gather(listen(), load())


def _cpu(room):
    """Seconds of CPU so far. Each of the room's servers leads a session of processes."""
    servers = {web.process.pid: "web" for web in room.webs}
    for name in ("postgresql", "redis", "worker", "scheduler"):
        servers[getattr(room, name).process.pid] = name
    ticks = Counter()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            facts = (process / "stat").read_text().rpartition(")")[2].split()
            # PostgreSQL's children have sessions of their own, and are known by their parent.
            if name := servers.get(int(facts[3])) or servers.get(int(facts[1])):
                ticks[name] += sum(map(int, facts[11:15]))
    user, nice, system, _, _, *others = map(int, Path("/proc/stat").read_text().split()[1:9])
    ticks["the whole machine"] = user + nice + system + sum(others)
    seconds = {name: count / os.sysconf("SC_CLK_TCK") for name, count in ticks.items()}
    return {"the load itself": time.process_time(), **seconds}


def main(tables=200, seconds=300, webs=2):
    keys, seconds = {}, int(seconds)

    def fill(room):
        seed_data.run_task(room.folder, "populate", 0, tables, env=room.env)
        keys.update(
            json.loads(seed_data.run_task(room.folder, "print_credentials", env=room.env).output)
        )

    with Production(webs=int(webs), demo=False, prepare=fill) as room:
        asyncio.run((load := Load(room, keys)).run(seconds))
        audited = seed_data.run_task(room.folder, "print_audit_counts", env=room.env).output
    print(f"{tables} tables and {CONSOLES} consoles for {seconds} s, on {webs} web processes")
    for what, took in load.took.items():
        cuts = quantiles([*took, took[0]], n=100, method="inclusive")
        print(
            f"{what:8} {len(took):6,} ({len(took) / seconds:.1f} a second): "
            f"median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f}, slowest {max(took):.0f}"
        )
    print(f"errors: {dict(load.errors) or 'none'}")
    third = len(load.backlog) // 3
    most = [max(load.backlog[at * third : (at + 1) * third]) for at in range(3)]
    print(f"most hands waiting for an audit, by thirds of the run: {most}; audited: {audited}")
    print("cores in use:", ", ".join(f"{name} {used:.2f}" for name, used in load.cores.items()))
