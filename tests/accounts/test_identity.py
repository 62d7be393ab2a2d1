from accounts.models import User


def test_a_player_is_told_their_id(db, client):
    assert client.get("/api/v1/me").json() == dict.fromkeys(("id", "player", "username", "guest"))
    made = client.post("/api/v1/auth/session").json()
    assert made["id"] == User.objects.get().pk
    assert client.get("/api/v1/me").json() == made
