"""Routes for finding and reading hands, and for entering one from video."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from msgspec import UNSET, Struct
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import FLOOR, OVERSIGHT, STAFF, person_and_device, person_of
from api.v1.support import downloads, pagination, responses
from api.v1.support.desk_responses import Who, who
from api.v1.support.filters import HandFilters
from api.v1.support.idempotency import create_once
from api.v1.support.lookups import hand_view, usernames
from api.v1.support.schema import download, idempotent_route, route
from dealing.records.phh.export import export_phh
from floor import translating
from floor.audit.audits import with_audit_status
from floor.desk import video
from floor.devices import tablets
from floor.models import Reconstruction
from floor.reports import exports
from floor.reports.naming import hand_file_name, hand_name
from tables.models import Hand
from tables.presenters import hands as hand_presenter
from tables.state.hand_log import HandLog, entries_of


class Hands(APIView):
    allowed_roles = {"GET": STAFF}

    @route(
        "list_hands",
        answer=responses.Page[responses.ListedHand],
        parameters=pagination.parameters("before", HandFilters),
    )
    def get(self, request: Request) -> Response:
        """List the hands, newest first."""
        sees_audits = person_of(request).has_any_role(OVERSIGHT)
        if request.query_params.get("audit") and not sees_audits:
            raise PermissionDenied("Audits need the role floor or auditor.")

        def present(hands: list[Any]) -> list[responses.ListedHand]:
            username = usernames(dealer.person for hand in hands for dealer in hand.dealers.all())
            return [
                responses.ListedHand(
                    id=hand.pk,
                    table=hand.table_id,
                    number=hand.number,
                    game=hand.game,
                    status=hand.status,
                    recording=hand.recording,
                    dealers=[username(dealer.person) for dealer in hand.dealers.all()],
                    started_at=hand.started_at,
                    ended_at=hand.ended_at,
                    audit=hand.audit if sees_audits else UNSET,
                )
                for hand in hands
            ]

        found = Hand.objects.all() if request.query_params.get("table") else Hand.objects.listed()
        hands = with_audit_status(found.prefetch_related("table", "dealers"))
        hands = pagination.apply_filters(HandFilters, request, hands)
        return pagination.paginate(request, hands, present, newest_first=True)


class OneHand(APIView):
    allowed_roles = {"GET": STAFF}

    @route("see_a_hand", answer=responses.HandView)
    def get(self, request: Request, id: int) -> Response:
        return Response(hand_view(Hand.objects.get(pk=id)))


class HandSteps(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("replay_a_hand", answer=responses.Page[dict[str, Any]])
    def get(self, request: Request, id: int) -> Response:
        """List each command in words, with the table as it then looked. Down cards stay hidden."""
        steps = hand_presenter.hand_steps(Hand.objects.get(pk=id))
        username = usernames(step["by"] for step in steps)
        for step in steps:
            step["by"] = username(step["by"])
            step["translated_reason"] = step["reason"] and translating.reason(step["reason"])
        return Response(responses.Page(steps, None))


class HandRecord(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("get_a_record", answer=responses.HandRecord)
    def get(self, request: Request, id: int) -> Response:
        """Return the record from which replay gives the hand's result. Dealers may not read it."""
        record = hand_presenter.hand_record(hand := Hand.objects.get(pk=id))
        exports.record_access(f"Record of {hand_name(hand)}", by=person_of(request))
        return Response(record)


class HandRecordAsPhh(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @download("get_a_record_as_phh", "phh", problems_too=[409])
    def get(self, request: Request, id: int) -> HttpResponse:
        """Download an ended hand in the Poker Hand History format, if that can hold it."""
        hand = Hand.objects.get(pk=id)
        record = HandLog.from_entries(entries_of(hand)).record()
        text = export_phh(record, table=hand.as_dealt.table.name, hand=hand.as_dealt.number)
        file = exports.File(f"{hand_file_name(hand, 'record')}.phh", text.encode())
        return downloads.file_response(
            exports.record_download(file, f"Record of {hand_name(hand)}", by=person_of(request))
        )


class VideoView(Struct):
    """`table` takes the hand's commands as any table does, and `link` opens its tablet screen."""

    table: int
    hand: int
    link: str


class ReconstructionView(Struct):
    """An attempt to enter a hand from video, as the `hand` of a `table` of its own."""

    table: int
    hand: int
    by: Who


class Reconstructions(APIView):
    allowed_roles = {"GET": FLOOR, "POST": FLOOR}

    @route("list_reconstructions", answer=responses.Page[ReconstructionView])
    def get(self, request: Request, id: int) -> Response:
        """List the attempts to enter the hand from video, oldest first, without their links."""
        attempts = [
            ReconstructionView(one.video_id, one.video.hands.get().pk, who(one.by))
            for one in Hand.objects.get(pk=id).reconstructions.order_by("pk")
        ]
        return Response(responses.Page(attempts, None))

    @idempotent_route("enter_a_hand_from_video", answer=VideoView, status=201)
    def post(self, request: Request, id: int) -> Response:
        """Start entering a summary hand from video, or resume an unfinished attempt.

        The floorperson must not have dealt the hand.
        """
        begin = partial(video.reconstruct, Hand.objects.get(pk=id), **person_and_device(request))
        table = Reconstruction.objects.get(pk=create_once(request, {}, begin)).video
        code = tablets.code_of(tablets.create_enrollment(table=table, by=person_of(request)))
        link = request.build_absolute_uri(f"/tablet?video={table.pk}#code={code}")
        return Response(VideoView(table.pk, table.hands.get().pk, link), 201)
