"""Signed tokens that say who is calling."""

import hmac
from datetime import datetime, timedelta
from typing import NamedTuple

TOKEN_HOURS = 12


class Caller(NamedTuple):
    name: str
    role: str  # skipper or office


def issue(caller: Caller, key: bytes, now: datetime) -> str:
    expiry = int((now + timedelta(hours=TOKEN_HOURS)).timestamp())
    claims = f"{caller.name}.{caller.role}.{expiry}"
    return f"{claims}.{_signature(claims, key)}"


def verify(token: str, key: bytes, now: datetime) -> Caller | None:
    claims, _, signature = token.rpartition(".")
    if not hmac.compare_digest(signature.encode(), _signature(claims, key).encode()):
        return None
    name, role, expiry = claims.rsplit(".", 2)
    return Caller(name, role) if now.timestamp() < int(expiry) else None


def _signature(claims: str, key: bytes) -> str:
    return hmac.new(key, claims.encode(), "sha256").hexdigest()
