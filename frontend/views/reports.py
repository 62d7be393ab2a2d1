from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.sessions import ensure_player, player_of
from common import server_time
from common.api.limits import Limit, spend
from game.moderation.cases import report_win, reportable_game
from game.moderation.models import MAX_COMMENT_LENGTH, Complaint


class _CommentField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        # A browser counts a line break as one character, and then sends two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=Complaint.choices, widget=forms.RadioSelect)
    comment = _CommentField(
        required=False, max_length=MAX_COMMENT_LENGTH, widget=forms.Textarea({"rows": 3})
    )


def report(request: HttpRequest, game_id: str) -> HttpResponse:
    game, form = reportable_game(game_id, player_of(request)), ReportForm(request.POST or None)
    if sent := form.is_valid():
        spend(Limit.REPORTS, request)
        report_win(game_id, ensure_player(request), now=server_time.now(), **form.cleaned_data)
    return render(request, "players/report.html", {"game": game, "form": form, "sent": sent})
