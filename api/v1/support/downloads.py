"""Builds the responses that download a file."""

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiParameter

from floor.jobs import long_jobs
from floor.models import Job
from floor.reports.exports import MEDIA_TYPES, File

FILE = {"type": "string", "format": "binary"}
SHEET = OpenApiParameter("sheet", str, description="One of its tables, such as `collection`.")


def file_response(file: File) -> HttpResponse:
    return HttpResponse(file.data, headers=_headers(file.name))


def job_file_response(job: Job) -> HttpResponseBase:
    headers = _headers(job.filename) | {"Content-Length": str(job.size)}
    return StreamingHttpResponse(long_jobs.file_chunks(job), headers=headers)


def _headers(name: str) -> dict[str, str]:
    ending = name.rpartition(".")[2]
    disposition = content_disposition_header(ending != "pdf", name) or ""
    return {"Content-Type": MEDIA_TYPES[ending], "Content-Disposition": disposition}
