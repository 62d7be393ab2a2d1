"""Django's test client, as a player's browser."""

from accounts.models import User


def become_guest(client):
    return User.objects.get(username=client.post("/api/v1/auth/session").json()["username"])


def name_of(client):
    return client.get("/api/v1/me").json()["username"]


def post(client, route, **body):
    return client.post(f"/api/v1{route}", body, "application/json")


def kept_cookies(client):
    """The test client holds on to deleted ones, with no value."""
    return {name: cookie.value for name, cookie in client.cookies.items() if cookie.value}


def notices(page):
    return [str(message) for message in page.context["messages"]]
