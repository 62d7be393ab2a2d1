from accounts.models import User
from common import server_time
from game.social.clubs.joining import invite_player
from game.social.clubs.running import found_club
from game.social.friends.ties import follow


def user(player):
    return User.objects.get(username=player.username)


def take_part_in_clubs(player, rival):
    """Gives the player a row of every kind."""
    now = server_time.now()
    found_club(user(player), now, name="Mine", private=False)
    theirs, _ = found_club(user(rival), now, name="Theirs", private=True)
    invite_player(theirs.slug, user(rival), now, player.username)
    follow(user(player), user(rival), now)
