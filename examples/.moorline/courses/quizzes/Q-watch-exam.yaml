id: Q-watch-exam
title: The watchkeeper's exam
description: Five questions on the whole service, against the clock. Each attempt draws its own.
author: platform-team
difficulty: intermediate
passThreshold: 0.8
timeLimit: 300
totalSlots: 5
exam: {kind: practice}
tags: [onboarding]
questions:
  - id: shallow
    section: Berths
    scenario: The marina is empty. A boat of 7 m that draws 1.4 m asks for a berth.
    question: Which does it get?
    choices: {A: "A1, 1.8 m deep", B: "A2, 2.0 m deep", C: "B1, 2.5 m deep"}
    correct: B
    explanation: It needs 1.9 m, which rules out A1, and A2 is the smallest that is left.
    anchors:
      - marina/berths/plan.py#best_berth
    variants:
      - id: deep
        scenario: The marina is empty. A boat of 7 m that draws 1.6 m asks for a berth.
        question: Which does it get?
        choices: {A: "A1, 1.8 m deep", B: "A2, 2.0 m deep", C: "B1, 2.5 m deep"}
        correct: C
        explanation: It needs 2.1 m, and no berth on pontoon A has that.
  - id: late-payment
    section: Bookings
    question: A skipper pays 20 minutes after the hold. Nobody else wanted the berth. What happens?
    choices: {A: The booking is paid, B: It is refused with 409, C: A new hold is made}
    correct: B
    explanation: After ~hold-expiry a hold cannot be paid, whether or not its berth is still free.
    variants:
      - id: second-payment
        question: A skipper pays for a booking that is paid already. What happens?
        choices: {A: Nothing changes, B: It is refused with 409, C: The signal is sent again}
        correct: A
        explanation: That is ~pay-once, which makes it safe to try again after a timeout.
  - id: half
    section: Money
    question: A skipper paid 4950 cents, and cancels 6 days before arrival. What comes back?
    choices: {A: 4950 cents, B: 2475 cents, C: Nothing}
    correct: B
    explanation: From 1 to 6 days of notice, half is refunded.
    anchors:
      - marina/billing/refunds.py#FULL_REFUND_DAYS
  - id: stranger
    section: Access
    weight: 2
    question: A signed-in skipper tries to cancel another skipper's booking. What is the status?
    choices: {A: "401", B: "403", C: "404"}
    correct: C
    explanation: ^booking-owner answers as if the booking did not exist.
    anchors:
      - marina/access/gates.py#booking_owner
  - id: office
    section: Access
    question: Which of these can the harbour office do?
    choices:
      A: List today's arrivals
      B: Cancel any skipper's booking
      C: Use a token that was issued two days ago
    correct: [A, B]
    explanation: ~token-lifetime holds for the office as for anyone.
