"""Answers that are sent as they are read."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import add_never_cache_headers
from msgspec.json import Encoder
from rest_framework.request import Request

NDJSON = "application/x-ndjson"


def streamed(request: Request, chunks: Iterable[bytes], media_type: str) -> StreamingHttpResponse:
    """Each chunk must take a few milliseconds, and may be asked for on any thread."""
    response = StreamingHttpResponse(chunks, content_type=media_type)
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response.streaming_content = _gzipped(chunks)
        response["Content-Encoding"] = "gzip"
    add_never_cache_headers(response)
    return response


def wants_lines(request: Request) -> bool:
    return request.get_preferred_type(["application/json", NDJSON]) == NDJSON


def streamed_lines(request: Request, batches: Iterable[list[Any]]) -> StreamingHttpResponse:
    return streamed(request, map(Encoder().encode_lines, batches), NDJSON)


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Django's middleware would ask for dozens of chunks before it gave one."""
    compressor = zlib.compressobj(level=3, wbits=16 + zlib.MAX_WBITS)
    for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
