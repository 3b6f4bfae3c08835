"""Test a table's hash chain, and the alterations that `verify_table` finds."""

import hashlib
import json

import pytest
from django.db import IntegrityError, connection, transaction

from tables.history.verification import AlteredError, verify_table
from tables.models import Entry, Hand, HandDealer, Table
from tests.room.tampering import alter_entry, drop_triggers
from tests.support import WON


@pytest.fixture(autouse=True)
def three_hands(dealer, table):
    dealer.play(table, f"start_hand; {WON} push; next_hand; start_hand")
    assert verify_table(table).last_entry == 18


def verification_error(table):
    with pytest.raises(AlteredError) as altered:
        verify_table(table)
    return str(altered.value)


def test_anybody_can_check_the_chain_from_its_first_entry():
    previous = "0" * 64
    for entry in Entry.objects.order_by("number"):
        assert json.loads(entry.text)["previous"] == previous
        previous = hashlib.sha256(entry.text.encode()).hexdigest()
    assert previous == Table.objects.get().last_hash


@pytest.mark.parametrize(
    "statement",
    ["UPDATE tables_entry SET text = ''", "DELETE FROM tables_entry", "DELETE FROM tables_hand"],
)
def test_the_database_refuses_to_change_history(statement):
    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic():
        connection.cursor().execute(statement)


def test_the_database_refuses_to_replace_an_entry():
    row = "INTO tables_entry (table_id, number, seq, kind, text, hash) SELECT table_id, number, "
    row += "seq, kind, '', hash FROM tables_entry WHERE number = 3"
    statements = {
        "sqlite": f"REPLACE {row}",
        "postgresql": f"INSERT {row} ON CONFLICT (table_id, number) DO UPDATE SET text = ''",
    }
    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic():
        connection.cursor().execute(statements[connection.vendor])


def test_verify_finds_an_altered_entry(table):
    number = alter_entry(table, '"to":400', '"to":800')
    assert verification_error(table) == f"entry {number} does not match its hash"


def test_verify_finds_an_altered_entry_with_a_new_hash(table):
    number = alter_entry(table, '"to":400', '"to":800', rehash=True)
    assert verification_error(table) == f"entry {number + 1} does not follow from entry {number}"


@pytest.mark.parametrize("number", [1, 9, 18])
def test_verify_finds_a_removed_entry(table, number):
    drop_triggers()
    Entry.objects.filter(number=number).delete()
    assert verification_error(table) == f"entry {number} is missing"


def test_verify_finds_entries_that_changed_places(table):
    drop_triggers()
    for old, new in [(7, 99), (8, 7), (99, 8)]:
        Entry.objects.filter(number=old).update(number=new)
    assert verification_error(table) == "entry 7 is filed under another number than it names"


def test_verify_finds_an_added_entry(table):
    Entry.objects.create(table_id=table, number=19, seq=18, kind="command", text="{}")
    assert verification_error(table) == "entry 19 was not recorded by the table"


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (lambda: Hand.objects.filter(number=1).update(result={}), "stored result"),
        (lambda: Hand.objects.filter(number=3).update(status="void"), "stored status"),
        (lambda: HandDealer.objects.update(person=99), "stored dealers"),
        (lambda: Table.objects.update(name="Other"), "stored name"),
        (lambda: Table.objects.update(present="{}"), "stored seats and hand"),
    ],
)
def test_verify_finds_a_row_that_disagrees_with_the_history(table, alter, finding):
    alter()
    assert finding in verification_error(table)
