from floor.models.audits import Audit, AuditCursor, FollowUp
from floor.models.desk import Adjustment, Call, Ruling, Wording
from floor.models.filed import Filed
from floor.models.jobs import FilePart, Job, Pulse
from floor.models.people import Language, Person, Role, Token
from floor.models.room import Close, JournalEntry, Room
from floor.models.slips import Drop
from floor.models.tablets import Enrolment, Tablet, Tries

__all__ = [
    "Adjustment",
    "Audit",
    "AuditCursor",
    "Call",
    "Close",
    "Drop",
    "Enrolment",
    "FilePart",
    "Filed",
    "FollowUp",
    "Job",
    "JournalEntry",
    "Language",
    "Person",
    "Pulse",
    "Role",
    "Room",
    "Ruling",
    "Tablet",
    "Token",
    "Tries",
    "Wording",
]
