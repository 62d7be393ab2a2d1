import secrets


def random_id(length: int) -> str:
    """Unguessable, and free of letters that are misread when copied by hand."""
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(length))
