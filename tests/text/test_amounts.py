"""Numbers with units, in the spellings of code and of prose."""

import random

from moorline.code.names.assignments import assignments_in
from moorline.text.prose.amounts import amount_of
from moorline.text.prose.values import value_of

SPELLINGS = (
    lambda seconds: f"{seconds} * time.Second",
    lambda seconds: f"timedelta(seconds={seconds})",
    lambda seconds: f"Duration::from_millis({seconds * 1000:_})",
    lambda seconds: f"{seconds:,} seconds",
    lambda seconds: f"{seconds // 60}m{seconds % 60}s",
)
PIECES = [
    *"0 7 08 1,000 1e99 0x 0xf 0o9 . * ** << - ( ) [ ] { } \" ' ` = : , ; ?? s ms MB".split(),
    *("time.", "timedelta(", "default", "name", "#[", " ", "\n", "٣", "²"),
]


def test_a_duration_equals_itself_in_every_spelling_and_no_other():
    rng = random.Random(1)
    for _ in range(300):
        seconds, (one, other) = rng.randrange(1, 10**5), rng.sample(SPELLINGS, 2)
        assert amount_of(one(seconds)).may_equal(amount_of(other(seconds)))
        assert not amount_of(one(seconds)).may_equal(amount_of(other(seconds + 1)))


def test_any_text_has_a_value_that_is_not_replaced_by_itself():
    rng = random.Random(2)
    for _ in range(3000):
        text = "".join(rng.choices(PIECES, k=rng.randrange(1, 8)))
        value = value_of(text)
        assert not value.is_replaced_by(value)
        assert all(0 <= start <= end <= len(text) for start, end in value.spans_in(text))


def test_an_assignment_lies_within_any_text():
    rng = random.Random(3)
    for _ in range(1000):
        text = "".join(rng.choices(PIECES, k=30))
        code, found = assignments_in(rng.choice(("a.py", "a.go", "a.rs", "config.yaml")), text)
        assert len(code) == len(text)
        assert all(0 <= each.offset < len(text) for each in found)
