"""The admin's "Are you sure?", for whatever harms a player or cannot be taken back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.contrib.admin import ModelAdmin
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse


class Question(NamedTuple):
    title: str
    text: str
    verb: str


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("post") == "yes"


def ask(
    admin: ModelAdmin[Any], request: HttpRequest, question: Question, rows: Iterable[Model]
) -> TemplateResponse:
    """A page that repeats the request, confirmed, for just the rows that it lists."""
    repeated = {name: request.POST[name] for name in ("action", "ruling") if name in request.POST}
    context = {**question._asdict(), "rows": rows, "repeated": repeated, "opts": admin.opts}
    return TemplateResponse(
        request, "accounts/admin_confirm.html", admin.admin_site.each_context(request) | context
    )
