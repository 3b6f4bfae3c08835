"""Serves the tablet's page, with the manifest and service worker that make it work offline."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static

from dealing.games import GAMES

_API = Path(__file__).parent.parent
_BACKGROUND = "#0d1512"


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "tablet/page.html", {"games": GAMES})


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"tablet/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    fields = {
        "name": "floorcall tablet",
        "short_name": "floorcall",
        "start_url": "/tablet",
        "scope": "/tablet",
        "display": "fullscreen",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    headers = {"Service-Worker-Allowed": "/tablet"}
    return HttpResponse(_worker_script(), content_type="text/javascript", headers=headers)


@cache
def _worker_script() -> str:
    """Render the service worker with a hash of the page's files.

    A change to any file changes the script, which makes every tablet cache all the files again.
    """
    folder = _API / "static"
    ours = [path for name in ("tablet", "floorcall") for path in (folder / name).rglob("*")]
    files = sorted(filter(Path.is_file, ours))
    others = [_API / "templates/tablet/page.html", *Path(settings.LOCALE_PATHS[0]).rglob("*.mo")]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in (*files, *others)))
    addresses = [static(path.relative_to(folder).as_posix()) for path in files]
    addresses += ["/tablet", "/es.json", "/tablet/manifest.json"]
    context = {"version": version.hexdigest()[:16], "files": json.dumps(addresses)}
    return render_to_string("tablet/service_worker.js", context)
