"""What the manager sets for the whole room."""

from floor.models import Person, Room


def change(*, by: Person, escalate_after: int | None, approval_above: int | None) -> Room:
    """None leaves a setting as it is."""
    was = Room.current()
    return Room.objects.create(
        by=by,
        escalate_after=was.escalate_after if escalate_after is None else escalate_after,
        approval_above=was.approval_above if approval_above is None else approval_above,
    )
