"""Test that the log formatter removes secrets and cards."""

import json
import logging
import sys

import pytest

from floor.logs import RedactingFormatter


@pytest.mark.parametrize("as_json", [True, False])
def test_a_line_holds_no_secret_and_no_card(as_json):
    card, token = "".join("Kd"), "fc_" + "t0ken" * 8
    try:
        raise KeyError({"card": card})
    except KeyError as error:
        message = f"{token} at /setup/Ij:1v:c0de and redis://:passw0rd@host raised {error!r}"
        record = logging.LogRecord("x", logging.ERROR, "", 0, message, (), sys.exc_info())
    line = RedactingFormatter(as_json).format(record)
    assert [secret for secret in (card, "t0ken", "c0de", "passw0rd") if secret in line] == []
    assert "builtins.KeyError" in (json.loads(line)["trace"] if as_json else line)
    assert "test_logs.py" in line
