"""The secrets that hold a seat, make a client the host, or let a phone connect."""

import secrets
from hashlib import sha256


def new_secret() -> str:
    return secrets.token_urlsafe(12)


def digest(secret: str) -> str:
    """Secrets are compared by digest, so the time that a comparison takes tells nothing about them."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_join_code() -> str:
    """It may have to be typed on a phone, so it has no capitals, and no letter that looks like a digit."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(16))


def is_join_code(typed: str, code: str) -> bool:
    """Whatever the letter case, and the spaces or dashes between its groups."""
    one, other = (digest("".join(filter(str.isalnum, each)).lower()) for each in (typed, code))
    return one == other


def in_groups(code: str) -> str:
    return " ".join(code[at : at + 4] for at in range(0, len(code), 4))
