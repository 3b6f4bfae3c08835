from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from api.problems import problem


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return problem(503, "unavailable", "The database is not answering.")
    return JsonResponse({"status": "ok"})
