from collections.abc import Callable
from typing import Any, TypedDict, cast

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from common.api.pagination import Page, PageQuery, paginate
from common.api.spreadsheets import CSV, spreadsheet
from game.play.api.presentation import GameJson
from game.play.api.serializers import idempotency_key
from game.play.api.views import started_response
from game.play.starting import GameRequest
from game.races.core.reactions import ReactionInput
from game.races.rooms.inputs import MemberInput
from game.social.clubs.roles import club_for
from game.tournaments import entering, organising
from game.tournaments.api import files
from game.tournaments.api.inputs import (
    NewTournamentInput,
    TournamentListQuery,
    TournamentSettingsInput,
)
from game.tournaments.api.presentation import (
    ListedTournamentJson,
    TournamentJson,
    listed_json,
    tournament_json,
)
from game.tournaments.audience import listed_for, tournament_for
from game.tournaments.listing import of_club, page_of, with_programme
from game.tournaments.models import ORDER, Tournament
from game.tournaments.naming import report_name
from game.tournaments.rounds import next_game
from game.tournaments.standings import (
    EntrantJson,
    field_of,
    is_final,
    own_row,
    place_run,
    with_games,
)


class TournamentStandingsJson(Page[EntrantJson]):
    """They are `final` once it is over and every win is verified. Rulings still change them."""

    me: EntrantJson | None
    total: int
    final: bool


class TournamentsView(APIView):
    @Endpoint(
        "list_tournaments",
        returns=Page[ListedTournamentJson],
        query=TournamentListQuery,
        refuses=(404,),
    )
    def get(self, request: Request) -> Response:
        """The open tournaments, the caller's own and their clubs'.

        The soonest to start come first or, of the finished, the latest to end.
        """
        query = TournamentListQuery.read(request.query_params)
        viewer, now, slug = player_of(request), server_time.now(), query["club"]
        found = of_club(club_for(viewer, slug)) if slug else listed_for(viewer, query["mine"])
        page = page_of(request, found, query["phase"], now)
        if not (slug or query["mine"]):
            page = with_programme(request, page, query["phase"], now)
        return Response({**page, "results": listed_json(page["results"], viewer, now)})

    @Endpoint(
        "create_tournament",
        returns={201: TournamentJson, 200: TournamentJson},
        body=NewTournamentInput,
        refuses=(404, 409),
        limit=Limit.TOURNAMENTS,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Makes a tournament. Its organiser joins it as anyone else does."""
        wanted, key = NewTournamentInput.read(request.data), idempotency_key(request)
        organiser, now = cast(User, request.user), server_time.now()
        return made_response(request, *organising.create_tournament(organiser, now, key, **wanted))


class TournamentView(APIView):
    @Endpoint("get_tournament", returns=TournamentJson)
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament or a challenge."""
        return _response(request, tournament_id)


class SettingsView(APIView):
    @Endpoint(
        "edit_tournament", returns=TournamentJson, body=TournamentSettingsInput, refuses=(409,)
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Changes a tournament that has not started. For its organiser."""
        wanted = TournamentSettingsInput.read(request.data)
        return act(organising.edit, request, tournament_id, **wanted)


class CancelView(APIView):
    @Endpoint("cancel_tournament", returns=TournamentJson, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Cancels a tournament that has not started, and ends its series. For its organiser."""
        return act(organising.cancel, request, tournament_id)


class RemoveView(APIView):
    @Endpoint("remove_entrant", returns=TournamentJson, body=MemberInput, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Takes an entrant out of the standings, for good. For the organiser, until the end."""
        wanted = MemberInput.read(request.data)
        return act(organising.remove_entrant, request, tournament_id, **wanted)


class JoinView(APIView):
    @Endpoint("join_tournament", returns=TournamentJson, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enters a tournament, or accepts a challenge. Harmless to repeat."""
        return act(entering.enter, request, tournament_id)


class LeaveView(APIView):
    @Endpoint("leave_tournament", returns=TournamentJson, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Leaves a tournament. An open game is resigned, and results stay in the standings."""
        return act(entering.leave, request, tournament_id)


class ReactView(APIView):
    @Endpoint(
        "react_in_tournament", returns=TournamentJson, body=ReactionInput, limit=Limit.REACTIONS
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Shows one of a fixed set of reactions on its page, for ten seconds. For its entrants."""
        return act(entering.react_in, request, tournament_id, **ReactionInput.read(request.data))


class TournamentReportJson(TypedDict):
    tournament: str


class ReportView(APIView):
    @Endpoint(
        "report_tournament",
        returns={201: TournamentReportJson, 200: TournamentReportJson},
        refuses=(409,),
        limit=Limit.REPORTS,
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Reports a tournament's name to the moderators."""
        created = report_name(_asked_for(request, tournament_id), cast(User, request.user))
        return Response({"tournament": tournament_id}, 201 if created else 200)


class NextView(APIView):
    @Endpoint(
        "next_tournament_game",
        returns={201: GameJson, 200: GameJson},
        refuses=(409,),
        limit=Limit.GAMES,
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Opens the caller's next deal, and starts its clock. It enters them if need be.

        While a game of theirs is open, the answer is 200 with that one.
        """
        asked = GameRequest(cast(User, request.user), server_time.now())
        started = next_game(_asked_for(request, tournament_id), asked.player, asked.now)
        return started_response(request, asked, started)


class StandingsView(APIView):
    @Endpoint("get_tournament_standings", returns=TournamentStandingsJson, query=PageQuery)
    def get(self, request: Request, tournament_id: str) -> Response:
        """The standings: by wins, stars, the wins' total time, and then the earlier finish."""
        tournament, viewer = _asked_for(request, tournament_id), player_of(request)
        now, field = server_time.now(), field_of(tournament)
        final = is_final(tournament, now)
        page = paginate(request, field.select_related("player"), ORDER, lambda entry: entry)
        rows = with_games(tournament, place_run(tournament, page["results"]), now)
        me = viewer and (rows.get(viewer.pk) or own_row(tournament, viewer.pk, now))
        figures = {"me": me, "total": field.count(), "final": final}
        return Response({**page, "results": list(rows.values()), **figures})


class StandingsCsvView(APIView):
    @Endpoint("get_tournament_standings_csv", returns=str, text_type=CSV)
    def get(self, request: Request, tournament_id: str) -> HttpResponseBase:
        """The whole standings, as CSV."""
        tournament = _asked_for(request, tournament_id)
        rows = files.standings_rows(tournament, server_time.now())
        name = f"tournament-{tournament.pk}"
        return spreadsheet(request, name, files.standings_columns(tournament), rows)


class CalendarView(APIView):
    @Endpoint("get_tournament_calendar", returns=str, text_type=files.ICALENDAR)
    def get(self, request: Request, tournament_id: str) -> HttpResponse:
        """The tournament as an event for a calendar."""
        tournament = _asked_for(request, tournament_id)
        text = files.calendar_of(tournament, site_address(request), server_time.now())
        attached = {"Content-Disposition": f'attachment; filename="freecell-{tournament.pk}.ics"'}
        return HttpResponse(text, f"{files.ICALENDAR}; charset=utf-8", headers=attached)


def act(service: Callable[..., None], request: Request, pk: str, **wanted: Any) -> Response:
    service(_asked_for(request, pk), request.user, server_time.now(), **wanted)
    return _response(request, pk)


def made_response(request: Request, tournament: Tournament, created: bool) -> Response:
    return _response(request, tournament.pk, 201 if created else 200)


def _asked_for(request: Request, tournament_id: str) -> Tournament:
    return tournament_for(player_of(request), tournament_id, server_time.now())


def _response(request: Request, tournament_id: str, status: int = 200) -> Response:
    tournament = _asked_for(request, tournament_id)
    return Response(tournament_json(tournament, player_of(request), server_time.now()), status)
