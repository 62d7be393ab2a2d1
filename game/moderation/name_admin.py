"""What the moderators' pages for the names of clubs and of tournaments share."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import CharField

from game.play.admin import RecordAdmin, Row


class NameForm(forms.ModelForm[Row]):
    # What a player's own choice of name must pass.
    api_field: ClassVar[CharField]

    class Meta:
        fields = ("name",)
        help_texts = {"name": "Players cannot change a name that you choose."}

    def clean_name(self) -> str:
        try:
            return self.api_field.run_validation(self.cleaned_data["name"])
        except ValidationError as error:
            raise forms.ValidationError(list(map(str, error.detail))) from None


class NameAdmin(RecordAdmin[Row]):
    """For a model with a `name`, and `reports` that each hold the name as it was."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """Each has its `report_count`."""
        rows = super().get_queryset(request).annotate(report_count=Count("reports"))
        return rows.prefetch_related("reports")

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    @admin.display(description="Reports")
    def report_count(self, row: Any) -> int:
        return row.report_count

    @admin.display
    def reported_as(self, row: Any) -> str:
        return ", ".join(sorted({report.name for report in row.reports.all()}))

    def impose(self, row: Row) -> None:
        """Stores the name that a moderator has put on the row."""
        raise NotImplementedError

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if form.has_changed():
            self.impose(obj)
        obj.reports.all().delete()

    @admin.action(description="Let these names stand", permissions=["change"])
    def let_stand(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            row.reports.all().delete()
            self.note(request, row, "the name stands")

    def note(self, request: HttpRequest, row: Row, outcome: str) -> None:
        self.log_change(request, row, f"{outcome.capitalize()}.")
        self.message_user(request, f"{row}: {outcome}.", messages.SUCCESS)
