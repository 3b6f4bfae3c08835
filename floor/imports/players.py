"""Players from a file, for a manager, who may exclude and lift exclusions.

They are written in batches: `players.save` for each would stop play for as long as it took.
"""

import hashlib
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from floor import journal
from floor.imports.matching import PlayerFields, match_rows, refuse_namesakes
from floor.imports.outcome import Imported, RowChange, summarize
from floor.imports.parsed_file import ParsedFile, Row
from floor.imports.player_columns import PLAYERS
from floor.models import Person, Player
from floor.players import directory
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry

_BATCH_SIZE = 1000
_FIELDS = ("folded", *directory.DETAILS)
_DEFAULTS = {name: getattr(Player(), name) for name in _FIELDS}


def import_players(data: bytes, *, by: Person | None, preview: bool) -> Imported:
    listing = ParsedFile(data, PLAYERS)
    for row in listing.rows:
        row.details["folded"] = directory.normalize_name(row.details.get("name", ""))
    listing.refuse_repeats("number")
    refuse_namesakes(listing)
    known = _player_fields(Player.objects.all())
    steps = _plan(listing, known)

    @atomic_with_retry
    def write() -> list[RowChange]:
        advisory_lock(Lock.PLAYERS)
        now = _player_fields(Player.objects.select_for_update())
        fresh = steps if now == known else _plan(listing, now)
        _write(fresh, by, hashlib.sha256(data).hexdigest())
        return fresh

    if not preview and any(step.changes for step in steps):
        return summarize(listing, write(), preview=False)
    return summarize(listing, steps, preview=preview)


def _player_fields(found: QuerySet[Player]) -> list[PlayerFields]:
    return [dict(player) for player in found.order_by("pk").values("id", *_FIELDS)]


def _plan(listing: ParsedFile, known: list[PlayerFields]) -> list[RowChange]:
    steps, today = [], directory.today()
    for row, player in match_rows(listing, known):
        before = player or _DEFAULTS
        after = before | row.details
        _validate(listing, row, after, today)
        if not after["excluded"]:
            after |= {"excluded_until": None, "why_excluded": ""}
        changes = {name: after[name] for name in directory.DETAILS if after[name] != before[name]}
        steps.append(RowChange(row, after["name"], player, changes))
    listing.faults.check()
    return steps


def _validate(listing: ParsedFile, row: Row, after: dict[str, Any], today: date) -> None:
    given, until = row.details, after["excluded_until"]
    if given.get("born", today) > today:
        listing.fault(row, "born", gettext("Is in the future"))
    if after["excluded"] and not after["why_excluded"]:
        listing.fault(row, "why_excluded", gettext("Say why the player is excluded"))
    # Either of these would let in, without a word, somebody whom the file seems to keep out.
    has_terms = "excluded_until" in given or "why_excluded" in given
    if has_terms and "excluded" not in given and not after["excluded"]:
        cause = gettext("Must be yes or no, since the row has a reason or a last day")
        listing.fault(row, "excluded", cause)
    if given.get("excluded") and "excluded_until" not in given and until and until < today:
        cause = gettext("The player's exclusion ended on %(day)s. Give its last day")
        listing.fault(row, "excluded_until", cause % {"day": until})


def _write(steps: list[RowChange], by: Person | None, digest: str) -> None:
    added = [step for step in steps if step.action == "added"]
    changed = [step for step in steps if step.action == "changed"]
    made = Player.objects.bulk_create(map(_build_player, added), _BATCH_SIZE)
    # As an upsert, which is many times quicker than `bulk_update`.
    made += Player.objects.bulk_create(
        map(_build_player, changed),
        _BATCH_SIZE,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=_FIELDS,
    )
    journal.write(
        "players_imported",
        by,
        sha256=digest,
        added=len(added),
        changed=len(changed),
        unchanged=len(steps) - len(made),
        changes=[
            {"player": player.pk, **step.changes}
            for player, step in zip(made, added + changed, strict=True)
        ],
    )


def _build_player(step: RowChange) -> Player:
    return Player(**(step.before or {}) | step.changes | {"folded": step.row.details["folded"]})
