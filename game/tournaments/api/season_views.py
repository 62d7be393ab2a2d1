from datetime import datetime
from typing import TypedDict, cast

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.shapes import Day, Moment
from common.api.spreadsheets import CSV, spreadsheet
from game.social.clubs.roles import club_for
from game.social.models import Club
from game.tournaments import seasons
from game.tournaments.api.inputs import NewSeasonInput, SeasonSettingsInput
from game.tournaments.models import Season, TournamentPhase


class ClubSeasonJson(TypedDict):
    id: str
    name: str
    first_day: Day
    last_day: Day


class ClubSeasonsJson(TypedDict):
    results: list[ClubSeasonJson]


class SeasonTournamentJson(TypedDict):
    id: str
    name: str
    starts_at: Moment
    phase: TournamentPhase


class ClubSeasonRowJson(TypedDict):
    """`earned` has the points from each of the `tournaments`, or null where they did not play."""

    rank: int
    player: str
    username: str
    points: int
    played: int
    wins: int
    earned: list[int | None]


class ClubSeasonTableJson(ClubSeasonJson):
    """A tournament counts once it has finished. Players who are level on points share a `rank`."""

    tournaments: list[SeasonTournamentJson]
    results: list[ClubSeasonRowJson]
    me: ClubSeasonRowJson | None


class SeasonsView(APIView):
    @Endpoint("list_club_seasons", returns=ClubSeasonsJson)
    def get(self, request: Request, slug: str) -> Response:
        """A club's seasons, latest first."""
        return _list_response(club_for(player_of(request), slug))

    @Endpoint(
        "create_club_season",
        returns={201: ClubSeasonJson, 200: ClubSeasonJson},
        body=NewSeasonInput,
        refuses=(409,),
    )
    def post(self, request: Request, slug: str) -> Response:
        """Adds a season. For the club's admins, and harmless to repeat."""
        admin, wanted = cast(User, request.user), NewSeasonInput.read(request.data)
        season, created = seasons.create_season(club_for(admin, slug), admin, **wanted)
        return Response(_season_json(season), 201 if created else 200)


class SeasonView(APIView):
    @Endpoint("get_club_season", returns=ClubSeasonTableJson)
    def get(self, request: Request, slug: str, season_id: str) -> Response:
        """A season, with its whole table."""
        viewer = player_of(request)
        season = seasons.season_for(viewer, slug, season_id)
        return Response(table_json(season, viewer, server_time.now()))


class SeasonCsvView(APIView):
    @Endpoint("get_club_season_csv", returns=str, text_type=CSV)
    def get(self, request: Request, slug: str, season_id: str) -> HttpResponseBase:
        """A season's table, as CSV, with a column for each tournament."""
        season = seasons.season_for(player_of(request), slug, season_id)
        table = table_json(season, None, server_time.now())
        # Numbered, since two may share a name.
        events = [
            f"T{number} {each['starts_at'][:10]} {each['name']}"
            for number, each in enumerate(table["tournaments"], start=1)
        ]
        rows = [
            {**row, **dict(zip(events, row["earned"], strict=True))} for row in table["results"]
        ]
        columns = [name for name in ClubSeasonRowJson.__annotations__ if name != "earned"]
        return spreadsheet(request, f"season-{season.pk}", [*columns, *events], [rows])


class SeasonSettingsView(APIView):
    @Endpoint("edit_club_season", returns=ClubSeasonJson, body=SeasonSettingsInput)
    def post(self, request: Request, slug: str, season_id: str) -> Response:
        """Changes a season's name or dates. For the club's admins."""
        admin, wanted = cast(User, request.user), SeasonSettingsInput.read(request.data)
        season = seasons.season_for(admin, slug, season_id)
        seasons.change_season(season, admin, **wanted)
        return Response(_season_json(season))


class DeleteSeasonView(APIView):
    @Endpoint("delete_club_season", returns=ClubSeasonsJson)
    def post(self, request: Request, slug: str, season_id: str) -> Response:
        """Deletes a season, but none of its tournaments. The answer lists those that remain."""
        admin = cast(User, request.user)
        season = seasons.season_for(admin, slug, season_id)
        seasons.delete_season(season, admin)
        return _list_response(season.club)


def table_json(season: Season, viewer: User | None, now: datetime) -> ClubSeasonTableJson:
    table = seasons.table_of(season, now)
    rows: dict[int, ClubSeasonRowJson] = {
        row.player_id: {
            "rank": row.rank,
            "player": row.public_id,
            "username": row.username,
            "points": row.points,
            "played": len(row.earned),
            "wins": row.wins,
            "earned": [row.earned.get(tournament.pk) for tournament in table.tournaments],
        }
        for row in table.rows
    }
    return {
        **_season_json(season),
        "tournaments": [
            {
                "id": each.pk,
                "name": each.name,
                "starts_at": each.local_start.isoformat(),
                "phase": each.phase(now),
            }
            for each in table.tournaments
        ],
        "results": list(rows.values()),
        "me": rows.get(viewer.pk) if viewer else None,
    }


def _season_json(season: Season) -> ClubSeasonJson:
    return {
        "id": season.pk,
        "name": season.name,
        "first_day": season.first_day.isoformat(),
        "last_day": season.last_day.isoformat(),
    }


def _list_response(club: Club) -> Response:
    return Response({"results": list(map(_season_json, club.seasons.order_by("-first_day", "pk")))})
