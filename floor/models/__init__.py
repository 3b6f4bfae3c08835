from floor.models.audits import Audit, AuditCursor
from floor.models.desk import Adjustment, Call, Room, Ruling, Wording
from floor.models.people import Language, Person, Role, Token
from floor.models.tablets import Enrolment, Tablet, Tries

__all__ = [
    "Adjustment",
    "Audit",
    "AuditCursor",
    "Call",
    "Enrolment",
    "Language",
    "Person",
    "Role",
    "Room",
    "Ruling",
    "Tablet",
    "Token",
    "Tries",
    "Wording",
]
