"""Accounts for in-process players."""

PASSWORD = "correct horse battery"


def signed_up(player, name):
    response = player.post("/auth/signup", username=name, password=PASSWORD)
    assert response.status_code == 201, response.json()
    player.adopt(response.json())
    return player


def sign_in(player, name, password=PASSWORD):
    response = player.post("/auth/login", username=name, password=password)
    if response.status_code == 200:
        player.adopt(response.json())
    return response


def is_signed_in(player):
    return player.get("/account").status_code == 200


def refused_fields(response):
    assert response.status_code == 400, response.content
    return list(response.json()["error"]["fields"])
