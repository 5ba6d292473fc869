"""Serve the marina on this machine, with a fresh signing key."""

import secrets
from datetime import UTC, datetime
from wsgiref.simple_server import make_server

from marina.access.tokens import Caller, issue
from marina.berths.plan import BERTHS
from marina.bookings.book import Book
from marina.web.app import App

key = secrets.token_bytes(32)
for caller in (Caller("skipper-1", "skipper"), Caller("desk", "office")):
    print(f"{caller.role}: {issue(caller, key, datetime.now(UTC))}", flush=True)
app = App(Book(BERTHS, print), key, lambda: datetime.now(UTC))
make_server("127.0.0.1", 8350, app).serve_forever()
