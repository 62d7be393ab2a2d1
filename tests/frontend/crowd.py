"""Fills a database with finished games, through the services that real players use."""

from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from accounts.names import MAX_NAME_LENGTH
from accounts.services import create_guest, sign_up
from game.engine.variants import EASY, MEDIUM
from game.play.deals.supply import describe_deal
from game.play.log.playing import append_actions
from game.play.starting import GameRequest, start_drawn, start_practice
from game.play.terms import SOLO
from game.play.verification.judging import verify_games
from game.races.dailies.schedule import start_daily
from tests.engine.samples import WINNING_LOG
from tests.support.winning import winning_steps


def play(game, actions, seconds):
    """Plays the actions at an even pace, and has the game judged."""
    for seq, action in enumerate(actions, start=1):
        at = game.started_at + timedelta(seconds=seconds) * seq / len(actions)
        # Or the moves would be taken for a sign that the clock had gone back.
        with patch("common.server_time.now", return_value=at):
            append_actions(game.pk, game.player, seq, [action], at)
    return _judged(game)


def win(game, seconds, undos=0):
    """Wins with one batch of actions, sent after that many seconds."""
    steps = winning_steps({"rules": game.deal.rules.to_json(), "board": game.deal.board.to_json()})
    at = game.started_at + timedelta(seconds=seconds)
    append_actions(game.pk, game.player, 1, [*[steps[0], "undo"] * undos, *steps], at)
    return _judged(game)


def _judged(game):
    verify_games([game.pk])
    game.refresh_from_db()
    return game


def daily(player, rules=EASY, days_ago=0):
    return start_daily(GameRequest(player, timezone.now() - timedelta(days=days_ago)), rules).game


def solo(player, rules=MEDIUM):
    return start_drawn(SOLO, GameRequest(player, timezone.now()), rules).game


def practice(player, number=1):
    return start_practice(GameRequest(player, timezone.now()), describe_deal(number, MEDIUM)).game


def win_deal_one(player, seconds, before=()):
    """`before` must leave the cards as they were dealt."""
    return play(practice(player), [*before, *WINNING_LOG], seconds)


def fill_boards(password):
    """A day's play, led by the widest name there can be. Returns what pages need to show it."""
    leader = sign_up("W" * MAX_NAME_LENGTH, password)
    guests = [create_guest() for _ in range(4)]
    for place, player in enumerate([leader, *guests]):
        win(daily(player), 100 + place, undos=place)
    daily(leader, MEDIUM)
    solo(leader)
    return {
        "leader": leader.username,
        "guarded": win(daily(guests[0], MEDIUM), 100).pk,
        "run": win_deal_one(leader, 140, before=["t1-c1", "undo"]).pk,
        "rival": win_deal_one(guests[0], 120).pk,
    }
