import io
import json
import unittest
from datetime import UTC, datetime, timedelta

from marina.access.tokens import Caller, issue
from marina.berths.plan import BERTHS
from marina.bookings.book import Book
from marina.web.app import App

KEY = b"only for tests"
SKIPPER, STRANGER = Caller("skipper-1", "skipper"), Caller("skipper-2", "skipper")
OFFICE = Caller("desk", "office")
STAY = {"length_cm": 1010, "draught_cm": 190, "arrival": "2027-05-31", "departure": "2027-06-02"}


class MarinaTest(unittest.TestCase):
    def setUp(self):
        self.now = datetime(2027, 5, 1, tzinfo=UTC)
        self.signals = []
        book = Book(BERTHS, lambda name, _: self.signals.append(name))
        self.app = App(book, KEY, lambda: self.now)

    def call(self, request, caller=SKIPPER, body=None, token=None):
        method, path = request.split()
        data = json.dumps(body).encode()
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path,
            "HTTP_AUTHORIZATION": f"Bearer {token or issue(caller, KEY, self.now)}",
            "CONTENT_LENGTH": len(data),
            "wsgi.input": io.BytesIO(data),
        }
        statuses = []
        answer = self.app(environ, lambda status, _: statuses.append(int(status[:3])))
        return statuses[0], json.loads(answer[0])

    def hold(self, **changes):
        return self.call("POST /bookings", body=STAY | changes)

    def test_each_night_is_priced_by_its_own_season(self):
        self.assertEqual(self.hold()[1]["price"], 3300 + 4950)

    def test_the_keel_needs_half_a_metre_of_water(self):
        self.assertEqual(self.hold(draught_cm=201)[1]["berth"], "B2")
        self.assertEqual(self.hold(draught_cm=200)[1]["berth"], "B1")

    def test_no_berth_is_given_out_twice(self):
        self.assertEqual([self.hold()[1]["berth"] for _ in range(3)], ["B1", "B2", "C1"])
        self.assertEqual(self.hold()[0], 409)
        self.assertEqual(self.hold(arrival="2027-06-02", departure="2027-06-03")[1]["berth"], "B1")

    def test_a_lapsed_hold_frees_its_berth_and_cannot_be_paid(self):
        self.hold()
        self.now += timedelta(minutes=15)
        self.assertEqual(self.hold()[1]["berth"], "B1")
        self.assertEqual(self.call("POST /bookings/1/pay")[0], 409)

    def test_the_refund_follows_the_notice(self):
        for number, (day, expected) in enumerate([(24, 8250), (25, 4125), (31, 0)], 1):
            self.hold()
            self.call(f"POST /bookings/{number}/pay")
            self.now = self.now.replace(day=day)
            self.assertEqual(self.call(f"DELETE /bookings/{number}")[1], {"refund": expected})

    def test_repeats_change_nothing(self):
        self.hold()
        for request in ["POST /bookings/1/pay"] * 2 + ["DELETE /bookings/1"] * 2:
            _, answer = self.call(request)
        self.assertEqual(answer, {"refund": 0})
        self.assertEqual(self.signals, ["berth-held", "booking-paid", "booking-cancelled"])

    def test_impossible_stays_are_refused(self):
        self.assertEqual(self.hold(departure="2027-06-29")[0], 422)
        self.assertEqual(self.hold(arrival="2027-04-30", departure="2027-05-02")[0], 422)
        self.assertEqual(self.hold(length_cm=10.1)[0], 400)

    def test_a_stranger_cannot_tell_that_a_booking_exists(self):
        self.hold()
        answers = [self.call(f"DELETE /bookings/{number}", STRANGER) for number in (1, 2)]
        self.assertEqual(answers, [(404, {"error": "there is no such booking"})] * 2)

    def test_arrivals_are_for_the_office(self):
        self.hold(arrival="2027-05-01", departure="2027-05-02")
        self.call("POST /bookings/1/pay")
        self.assertEqual(self.call("GET /arrivals")[0], 403)
        self.assertEqual([b["berth"] for b in self.call("GET /arrivals", OFFICE)[1]], ["B1"])

    def test_altered_and_expired_tokens_are_refused(self):
        token = issue(SKIPPER, KEY, self.now)
        altered = token.replace(".skipper.", ".office.")
        self.assertEqual(self.call("GET /arrivals", token=altered)[0], 401)
        self.now += timedelta(hours=12)
        self.assertEqual(self.call("POST /bookings", body=STAY, token=token)[0], 401)
        self.assertEqual(self.call("GET /berths", token=token)[0], 200)
