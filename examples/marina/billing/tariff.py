"""What a stay costs, in cents."""

from datetime import date, timedelta

CENTS_PER_METRE = 300
HIGH_SEASON_MONTHS = (6, 7, 8)
HIGH_SEASON_PERCENT = 150


def night_price(length_cm: int, night: date) -> int:
    started_metres = -(-length_cm // 100)
    percent = HIGH_SEASON_PERCENT if night.month in HIGH_SEASON_MONTHS else 100
    return started_metres * CENTS_PER_METRE * percent // 100


def stay_price(length_cm: int, arrival: date, departure: date) -> int:
    nights = (arrival + timedelta(days) for days in range((departure - arrival).days))
    return sum(night_price(length_cm, night) for night in nights)
