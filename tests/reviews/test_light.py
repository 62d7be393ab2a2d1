from tests.engine.samples import WINNING_LOG
from tests.reviews.games import BLUNDER, SOUND_OPENING, played
from tests.support.players import error_of


def look(player, game):
    return player.post(f"/games/{game['id']}/light")


def test_the_light_follows_the_game_for_the_price_of_one_hint(player):
    game = played(player, SOUND_OPENING)

    seen = [look(player, game).json()["verdict"]]
    for action in (BLUNDER, "t4-t2", "undo", "undo"):
        player.act(game, action)
        seen.append(look(player, game).json()["verdict"])

    assert seen == ["winnable", "impossible", "impossible", "impossible", "winnable"]
    game = player.game(game)
    assert (game["actions"].count("hint"), game["hints_left"]) == (1, 2)


def test_a_lit_game_cannot_earn_three_stars(player, worker):
    game = player.start(deal=1)
    assert look(player, game).json() == {"verdict": "winnable", "seq": 1}

    player.act(game, *WINNING_LOG)
    worker.run("results.")
    assert player.game(game)["stars"] == 2
    assert error_of(look(player, game)) == (409, "game_over")


def test_the_light_still_shines_when_the_hints_are_spent(player):
    game = player.start(deal=1)
    for seq in (1, 2, 3):
        player.post(f"/games/{game['id']}/hint", seq=seq)

    assert look(player, game).json() == {"verdict": "winnable", "seq": 3}


def test_the_light_is_for_your_own_running_practice_game(player, rival):
    paused = played(player, ["pause"])

    assert error_of(look(player, player.start("solo"))) == (403, "practice_only")
    assert error_of(look(player, player.start("daily"))) == (403, "practice_only")
    assert error_of(look(rival, paused)) == (403, "not_your_game")
    assert error_of(look(player, paused)) == (422, "illegal_action")
    assert player.game(paused)["actions"] == ["pause"]
