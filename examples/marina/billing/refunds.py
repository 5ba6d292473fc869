"""What a skipper gets back on cancelling, in cents."""

from datetime import date

FULL_REFUND_DAYS = 7


def refund(paid: int, arrival: date, today: date) -> int:
    notice = (arrival - today).days
    if notice >= FULL_REFUND_DAYS:
        return paid
    if notice >= 1:
        # An odd cent goes to the skipper.
        return paid - paid // 2
    return 0
