"""Records a ruling: who made it, why, and under which version of which rule."""

from collections.abc import Sequence

from django.utils import translation

from dealing.commands import HELD, Adjust, Retract, Undo
from dealing.fields import parse
from dealing.game import State
from dealing.games import GAMES
from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase
from dealing.refusals import ENDED_HANDS, HELD_POTS, TAKING_BACK
from dealing.ui.ruling_options import Kind
from floor import refusals
from floor.models import Call, Person, Ruling, Visit
from floor.records import exceptions
from floor.records.hand_players import who_has_gone
from floor.records.saving import save_with_entry
from floor.rule_book import RuleBook, own_number
from tables.commands import MoveButton
from tables.history.writer import Applied, Writer
from tables.refusals import BUTTON

PLAY_STANDS, OVERTURN, MOVE_TAKEN_BACK = "play_stands", "overturn", "move_taken_back"
"""The rulings that apply no command to the hand."""


def record_ruling(
    writer: Writer,
    *,
    hand: int | None,
    reason: str,
    applied: Applied | None,
    call: Call | None = None,
    rule: str | None = None,
    overturns: bool | None = None,
    late: bool = False,
    action: str = PLAY_STANDS,
    kind: Kind | None = None,
    facts: Sequence[str] = (),
    visit: Visit | None = None,
) -> Ruling:
    """Save a ruling with its entry. `applied` is the command that it applied, if any."""
    game, rules = writer.decider.game, writer.decider.rules
    if hand and not kind:
        setup = writer.log_of(hand).setup
        game = GAMES[setup["game"]]
        rules = parse(setup["rules"], game.rules_type)
    title, topic, cited = kind or _kind(writer, applied, action, rule)
    with translation.override("en"):
        citation = RuleBook(game.name, rules).cite(rule or cited.id)
    state = applied.before if applied else None
    if hand and not (applied or kind):
        state = HandRunner.from_record(writer.log_of(hand).record()).state
    if hand and applied and isinstance(applied.command, Adjust):
        facts = [*facts, *map(str, who_has_gone(hand, applied.command.amounts))]
    by = Person.objects.get(pk=writer.author.floor or 0)
    ruling = Ruling(
        hand_id=hand,
        call=call if call and call.pk else None,
        by=by,
        roles=by.roles,
        at=writer.at,
        action=applied.command.type if applied else action,
        title=title.render(),
        command_entry=applied.entry if applied else None,
        reason=reason,
        rule=citation.id,
        rule_version=citation.version,
        rule_text=f"{citation.text} {citation.house}".strip(),
        topic=call.reason if call and call.reason not in ("", "dispute") else topic,
        situation=situation_of(game.name, None if kind else state),
        facts=list(facts),
        discretion=bool(applied and applied.was_flagged),
        late=bool(hand) and (call.late if call else late),
        favours=applied.command.favored_seats if applied else [],
        overturns=overturns,
        visit=visit,
    )
    save_with_entry(writer, ruling)
    exceptions.unassign(writer, hand, by)
    return ruling


def situation_of(game: str, state: State | None) -> str:
    """Return the key by which rulings in similar situations are found as precedents."""
    return f"{game}: {GAMES[game].situation(state) if state else 'no cards'}"


def _kind(writer: Writer, applied: Applied | None, action: str, rule: str | None) -> Kind:
    match applied and applied.command:
        case None if action == MOVE_TAKEN_BACK:
            return Kind(Phrase("Move taken back"), "illegal_move", refusals.DISCRETION)
        case None if action == OVERTURN:
            return Kind(Phrase("Overturned"), "dispute", refusals.APPEALS)
        case None if own_number(rule or ""):
            return Kind(Phrase("House rule applied"), "dispute", refusals.DISCRETION)
        case None if rule and (kind := writer.decider.game.rule_kinds.get(rule)):
            return kind
        case MoveButton():
            return Kind(Phrase("Button corrected"), "wrong_button", BUTTON)
        case None:
            return Kind(Phrase("Play stands"), "dispute", refusals.DISCRETION)
        case Undo() | Retract():
            return Kind(Phrase("Taken back"), "dispute", TAKING_BACK)
        case Adjust(amounts=amounts) if HELD in amounts:
            return Kind(Phrase("Pot released"), "dispute", HELD_POTS)
        case Adjust():
            return Kind(Phrase("Adjustment"), "chips", ENDED_HANDS)
        case command:
            return writer.decider.game.ruling_kind(command)
