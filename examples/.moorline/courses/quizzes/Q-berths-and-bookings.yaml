id: Q-berths-and-bookings
title: Berths and bookings
description: Four questions on where a boat goes and how long it may keep the place.
author: harbour-team
difficulty: beginner
passThreshold: 0.75
tags: [berths, bookings]
questions:
  - id: clearance
    question: A boat draws 2.1 m. How deep must its berth be at the lowest tide?
    choices:
      A: 2.1 m
      B: 2.4 m
      C: 2.6 m
      D: It depends on the tide on the day of arrival
    correct: C
    explanation: By ~keel-clearance, 50 cm is added to the draught. The service knows no tides.
    anchors:
      - marina/berths/plan.py#KEEL_CLEARANCE_CM
  - id: turnover
    question: One boat has B1 from Friday to Sunday. What is the first day on which another can arrive there?
    choices:
      A: Saturday
      B: Sunday
      C: Monday
    correct: B
    explanation: The night of departure is not part of a stay.
    anchors:
      - marina/bookings/booking.py#Booking.overlaps
  - id: live
    question: Which of these bookings keep a berth from other boats?
    choices:
      A: One that was held 5 minutes ago
      B: One that was held an hour ago and never paid
      C: One that was paid last month
      D: One that was paid and then cancelled
    correct: [A, C]
    explanation: A paid booking is live, and so is a hold until ~hold-expiry has passed.
    anchors:
      - marina/bookings/booking.py#Booking.is_live
  - id: announce
    question: Why is `_announce` called below the `with self._lock` block?
    choices:
      A: Signals must arrive in order
      B: A listener that reads the book would wait for the lock for ever
      C: So that a refused request is announced too
    correct: B
    explanation: The lock is not re-entrant, and listeners are other people's code.
