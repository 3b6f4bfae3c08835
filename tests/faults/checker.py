"""Compare the clients' request log with the database.

The checker shares no code with the product or the clients, so it cannot share their bugs.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf

# Each kind of request adds these kinds of entry to the history, after those of its commands.
EXTRA_ENTRIES = {
    "commands": [],
    "call": ["call"],
    "claim": ["call_claimed"],
    "ruling": ["ruling", "call_ruled"],
}
# The server adds these kinds of entry without a logged request.
SERVER_ENTRIES = ("opened", "call_escalated", "follow_up_opened")
SUMMARIES = ("next_hand", "finish_as_summary")


@dataclass
class Request:
    table: int
    what: str
    commands: list
    sent_at: int
    """This and `acknowledged_at` are line numbers in the request log."""
    acknowledged_at: float = inf
    statuses: set = field(default_factory=set)
    entries: list = field(default_factory=list)


def check(log_path, database):
    """Return counts of what happened, and a list of problems.

    `database` is a psycopg or sqlite3 connection.
    """
    tables, requests = _read(log_path)
    problems, counts = [], Counter()
    for table in tables:
        rows = database.execute(f"SELECT text FROM tables_entry WHERE table_id = {table:d}")
        entries = sorted((json.loads(text) for (text,) in rows), key=lambda one: one["number"])
        found = [
            *_never_sent(entries, requests),
            *_out_of_order(entries, requests),
            *_calls_answered_twice(entries),
            *_chip_errors(entries, _stacks_now(database, table)),
            *_not_audited(entries, database, table),
        ]
        problems += [f"{problem}, at table {table}" for problem in found]
        counts["recorded commands"] += sum(one["kind"] == "command" for one in entries)
        counts["recorded rulings"] += sum(one["kind"] == "ruling" for one in entries)
        for one in filter(_result_of, entries):
            counts[f"hands ended by {one['body']['type']}"] += 1
    for key, request in requests.items():
        problems += [f"{problem}: {key}" for problem in _not_as_answered(request)]
        counts["acknowledged"] += request.acknowledged_at < inf
        counts["recorded, never acknowledged"] += bool(request.entries and not request.statuses)
    return dict(counts), problems


def _read(log_path):
    tables, requests = [], {}
    for at, line in enumerate(map(json.loads, log_path.read_text().splitlines())):
        if line["event"] == "opened":
            tables.append(line["table"])
        elif line["event"] == "sent":
            requests[line["key"]] = Request(line["table"], line["what"], line["commands"], at)
        elif line["event"] == "answered":
            (request := requests[line["key"]]).statuses.add(line["status"])
            if line["status"] < 300:
                request.acknowledged_at = min(request.acknowledged_at, at)
    return tables, requests


def _never_sent(entries, requests):
    """Yield the entries that no request explains, and attach each other entry to its request."""
    for entry in entries:
        request = requests.get(entry["key"])
        if request and request.table == entry["table"]:
            request.entries.append(entry)
        elif entry["kind"] not in SERVER_ENTRIES:
            yield f"never sent: entry {entry['number']}"


def _not_as_answered(request):
    """Yield each way in which a request's entries disagree with the responses that it got."""
    # A floorperson who lost the claim gets a 403 for the ruling.
    refusals = {403, 409} if request.what == "ruling" else {409}
    for status in request.statuses - {200, 201, 503} - refusals:
        yield f"answered {status}"
    is_acknowledged = request.acknowledged_at < inf
    if request.statuses & refusals and (is_acknowledged or request.entries):
        yield "refused and taken"
    if not (is_acknowledged or request.entries):
        return
    wanted = [("command", one) for one in request.commands]
    wanted += [(kind, {}) for kind in EXTRA_ENTRIES[request.what]]
    if len(request.entries) != len(wanted):
        yield "lost" if len(request.entries) < len(wanted) else "doubled"
    elif not all(
        entry["kind"] == kind and entry["body"] | body == entry["body"]
        for entry, (kind, body) in zip(request.entries, wanted, strict=True)
    ):
        yield "not as sent"


def _out_of_order(entries, requests):
    """Yield each request recorded after one that was sent later than its acknowledgment."""
    latest_sent = -1
    for entry in entries:
        if request := requests.get(entry["key"]):
            if request.acknowledged_at < latest_sent:
                yield f"out of order: {entry['key']}"
            latest_sent = max(latest_sent, request.sent_at)


def _calls_answered_twice(entries):
    for kind, problem in (("call_claimed", "claimed twice"), ("call_ruled", "ruled twice")):
        times = Counter(one["body"]["call"] for one in entries if one["kind"] == kind)
        yield from (f"{problem}: call {call}" for call in times if times[call] > 1)


def _chip_errors(entries, stacks_now):
    """Yield each stack that is not its last count plus its buys and its winnings.

    A stack that is not counted is None.
    """
    stacks = {}
    for entry in (one for one in entries if one["kind"] == "command"):
        body, seat = entry["body"], entry["body"].get("seat")
        if body["type"] in ("sit", "set_stack"):
            stacks[seat] = body["stack"]
        elif body["type"] == "add_chips" and stacks.get(seat) is not None:
            stacks[seat] += body["amount"]
        if began := entry["effect"].get("began"):
            dealt_in = {one["seat"]: one.get("stack") for one in began["record"]["seats"]}
            if stacks | dealt_in != stacks:
                yield f"chips: hand {entry['hand']} began with {dealt_in}, not {stacks}"
        if not (result := _result_of(entry)):
            continue
        if body["type"] in SUMMARIES:
            stacks |= dict.fromkeys(map(int, result["stacks"]))
            continue
        if gap := sum(result["net"].values()) + result["house"]:
            yield f"chips: hand {entry['hand']} is out by {gap}"
        for seat, net in result["net"].items():
            if stacks.get(int(seat)) is not None:
                stacks[int(seat)] += net
    if stacks != stacks_now:
        yield f"chips: the seats hold {stacks_now}, not {stacks}"


def _stacks_now(database, table):
    (present,) = database.execute(
        f"SELECT present FROM tables_table WHERE id = {table:d}"
    ).fetchone()
    return {int(seat): stay["stack"] for seat, stay in json.loads(present)["stays"].items()}


def _not_audited(entries, database, table):
    """Yield each hand that was audited twice, or whose audits miss its end or a ruling."""
    audits = database.execute(
        "SELECT hand_id, through_entry FROM floor_audit JOIN tables_hand h ON h.id = hand_id"
        f" WHERE table_id = {table:d}"
    )
    through = defaultdict(list)
    for hand, entry in audits:
        through[hand].append(entry)
    due = {
        one["hand"]: one["number"] for one in entries if _result_of(one) or one["kind"] == "ruling"
    }
    for hand in (one["hand"] for one in filter(_result_of, entries)):
        if max(through[hand], default=0) < due[hand]:
            yield f"not audited: hand {hand}"
        if len(set(through[hand])) < len(through[hand]):
            yield f"audited twice over: hand {hand}"


def _result_of(entry):
    ended = entry["effect"].get("ended")
    return ended and ended["result"]
