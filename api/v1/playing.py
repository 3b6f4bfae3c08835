"""What the two routes of play share. They are nearly all of the traffic."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.views import APIView

from api import problems


class PlayRoute(APIView):
    """Its POST answers with plain responses, and skips what DRF does for features not in use."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return super().dispatch(request, *args, **kwargs)
        self.request = Request(request, authenticators=self.get_authenticators())
        self.request.parser_context.clear()  # it names the request, a cycle for the collector
        try:
            self.perform_authentication(self.request)
            self.check_permissions(self.request)
            return self.post(self.request, **kwargs)
        except Exception as error:
            if (problem := problems.handle(error, {})) is None:
                raise
            return problem

    def post(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        raise NotImplementedError
