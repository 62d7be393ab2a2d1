"""Lets those who poll skip an answer that they already have."""

import json
from hashlib import sha256

from django.utils.cache import get_conditional_response, patch_vary_headers
from rest_framework.request import Request
from rest_framework.response import Response


def with_etag(request: Request, response: Response) -> Response:
    """The response, or a 304 if the caller's If-None-Match names its content."""
    digest = sha256(json.dumps(response.data, default=str).encode()).hexdigest()
    # Weak, since the bytes differ with compression.
    etag = f'W/"{digest[:32]}"'
    conditional = get_conditional_response(request._request, etag)
    if conditional is not None and conditional.status_code == 304:
        response = Response(status=304)
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    patch_vary_headers(response, ("Authorization", "Cookie"))
    return response
