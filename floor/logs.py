"""Log lines that hold no secret and no card.

No body, query or header is ever logged. An error's own message can quote a row or a command, so
only its type and its place are.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

_SECRETS = re.compile(r"(?<=\bf[ct]_)[\w-]{20,}|(?<=/setup/)\S*:\S+|(?<=://)[^/\s]*:[^/\s]*(?=@)")


class RedactingFormatter(logging.Formatter):
    """What is logged with `extra={"facts": …}` gets keys of its own."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        said, error = record.getMessage(), record.exc_info and record.exc_info[1]
        for quoted in filter(None, (repr(error), str(error))) if error else ():
            said = said.replace(quoted, type(error).__name__)
        said, trace = _SECRETS.sub("…", said), _format_traceback(error) if error else ""
        if not self.as_json:
            return f"{at} {record.levelname} {record.name}: {said}\n{trace}".rstrip()
        line = {"at": at, "level": record.levelname.lower(), "logger": record.name, "message": said}
        return json.dumps(line | getattr(record, "facts", {}) | ({"trace": trace} if trace else {}))


def _format_traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = _format_traceback(error.__cause__) if error.__cause__ else ""
    return f"{cause}Traceback:\n{frames}{type(error).__module__}.{type(error).__name__}\n"
