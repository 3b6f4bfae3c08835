"""Imports players. Only a manager may do so, because a file can add and lift exclusions.

Players are written in bulk. Saving them one at a time would hold the database's write lock long
enough to stop play.
"""

import hashlib
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from floor import journal, periods
from floor.imports.matching import PlayerFields, match_rows, refuse_namesakes
from floor.imports.options import NO_OPTIONS, Options
from floor.imports.outcome import Imported, RowChange, check_lifts, summarize
from floor.imports.parsed_file import ParsedFile, Row
from floor.imports.player_columns import PLAYERS
from floor.imports.reader import read_file
from floor.models import Person, Player
from floor.players import alerts, directory
from floor.players.names import normalize_name, normalize_number
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry

_BATCH_SIZE = 1000
_FIELDS = ("folded", "folded_number", *directory.DETAILS)
_DEFAULTS = {name: getattr(Player(), name) for name in _FIELDS}


def import_players(
    data: bytes, *, by: Person | None, preview: bool, options: Options = NO_OPTIONS
) -> Imported:
    """Add and update players from a file, or with `preview` only report what would change."""
    parsed = read_file(data, PLAYERS, options)
    for row in parsed.rows:
        if row.values.get("excluded_until") == date.max:  # the cell says "permanent"
            row.values["excluded_until"] = None
        row.values["folded"] = normalize_name(row.values.get("name", ""))
    parsed.reject_duplicates("number")
    refuse_namesakes(parsed)
    known = _player_fields(Player.objects.all())
    row_changes = _plan(parsed, known)
    check_lifts(row_changes, options.lifts)

    @atomic_with_retry
    def write() -> list[RowChange]:
        advisory_lock(Lock.PLAYERS)
        current = _player_fields(Player.objects.select_for_update())
        # The plan was made without the lock, so it is made again if any player has changed.
        final = row_changes if current == known else _plan(parsed, current)
        check_lifts(final, options.lifts)
        _write(final, by, hashlib.sha256(data).hexdigest())
        return final

    if not preview and any(row_change.changes for row_change in row_changes):
        return summarize(parsed, write(), preview=False)
    return summarize(parsed, row_changes, preview=preview)


def _player_fields(players: QuerySet[Player]) -> list[PlayerFields]:
    return [
        dict(player) for player in players.order_by("pk").values("id", "merged_into_id", *_FIELDS)
    ]


def _plan(parsed: ParsedFile, known: list[PlayerFields]) -> list[RowChange]:
    """Return the change that each row makes. Raises `BadFile` if any row has an error."""
    row_changes = []
    today = periods.today()
    for row, player in match_rows(parsed, known):
        if player and player["merged_into_id"]:
            row_changes.append(_plan_for_a_duplicate(parsed, row, player))
            continue
        before = player or _DEFAULTS
        after = before | row.values
        _validate(parsed, row, after, today)
        if not after["excluded"]:
            after |= {"excluded_until": None, "why_excluded": ""}
        changes = {name: after[name] for name in directory.DETAILS if after[name] != before[name]}
        lifts = today <= _last_day(before) and _lets_somebody_in(before, after)
        row_changes.append(RowChange(row, after["name"], player, changes, lifts))
    parsed.errors.raise_if_any()
    return row_changes


def _plan_for_a_duplicate(parsed: ParsedFile, row: Row, duplicate: PlayerFields) -> RowChange:
    """Let the row of a merged duplicate change nothing, unless that would drop an exclusion."""
    player = Player.objects.get(pk=duplicate["merged_into_id"])
    given = (row.values.get("excluded", False), row.values.get("excluded_until") or date.max)
    if given[0] and given > player.strictness:
        cause = gettext("This record was merged into %(name)s. Exclude that player")
        parsed.add_error(row, "excluded", cause % {"name": player.label})
    return RowChange(row, player.name, duplicate, {})


def _lets_somebody_in(before: PlayerFields, after: PlayerFields) -> bool:
    """Return whether an exclusion ends sooner, or would from now on describe another person."""
    is_another = after["folded"] != before["folded"] or before["born"] not in (None, after["born"])
    return is_another or _last_day(after) < _last_day(before)


def _last_day(player: PlayerFields) -> date:
    """Return the last day of a player's exclusion, as a date that can be compared with any."""
    return (player["excluded_until"] or date.max) if player["excluded"] else date.min


def _validate(parsed: ParsedFile, row: Row, after: dict[str, Any], today: date) -> None:
    given = row.values
    until = after["excluded_until"]
    if given.get("born", today) > today:
        parsed.add_error(row, "born", gettext("Is in the future"))
    if after["excluded"] and not after["why_excluded"]:
        parsed.add_error(row, "why_excluded", gettext("Say why the player is excluded"))
    # Without the next two checks, a player whom the file seems to exclude would silently be let in.
    has_terms = "excluded_until" in given or "why_excluded" in given
    if has_terms and "excluded" not in given and not after["excluded"]:
        cause = gettext("Must be yes or no, since the row has a reason or a last day")
        parsed.add_error(row, "excluded", cause)
    if given.get("excluded") and "excluded_until" not in given and until and until < today:
        cause = gettext("The player's exclusion ended on %(day)s. Give its last day")
        parsed.add_error(row, "excluded_until", cause % {"day": until})


def _write(row_changes: list[RowChange], by: Person | None, digest: str) -> None:
    added = [row_change for row_change in row_changes if row_change.action == "added"]
    changed = [row_change for row_change in row_changes if row_change.action == "changed"]
    saved = Player.objects.bulk_create(map(_build_player, added), _BATCH_SIZE)
    # An upsert is many times faster than `bulk_update`.
    saved += Player.objects.bulk_create(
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
        unchanged=len(row_changes) - len(saved),
        changes=[
            {"player": player.pk, **row_change.changes}
            for player, row_change in zip(saved, added + changed, strict=True)
        ],
    )
    alerts.flag_those_present(saved, by)


def _build_player(row_change: RowChange) -> Player:
    player = Player(**(row_change.before or {}) | row_change.changes)
    player.folded = row_change.row.values["folded"]
    player.folded_number = normalize_number(player.number)
    return player
