"""floorcall's web process, with one more view, that does one INSERT and nothing else."""

import sys

import django
from django.conf import settings
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

django.setup()

from api import urls  # noqa: E402
from floor.cli import web  # noqa: E402
from tables.models import Receipt  # noqa: E402


@csrf_exempt
def bare(request):
    Receipt.objects.create(scope="bare", key=request.headers["Idempotency-Key"], outcome={})
    return HttpResponse(b"{}", content_type="application/json")


if __name__ == "__main__":
    assert not settings.DEBUG
    urls.urlpatterns[:0] = [path("bare", bare), path("api/v1/bare", bare)]
    web.Server().run([web.listening("127.0.0.1", int(sys.argv[1]))])
