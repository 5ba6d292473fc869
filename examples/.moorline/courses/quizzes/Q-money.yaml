id: Q-money
title: Money
description: Price a stay and cancel it.
author: accounts-team
difficulty: beginner
passThreshold: 0.6
tags: [money]
questions:
  - id: metres
    question: What does a boat of 7.2 m pay for one night in March?
    choices: {A: 2100 cents, B: 2160 cents, C: 2400 cents}
    correct: C
    explanation: Every started metre counts, so it pays for 8 at 300 cents each.
    anchors:
      - marina/billing/tariff.py#night_price
  - id: notice
    question: A skipper paid 8250 cents, and cancels exactly 7 days before arrival. What comes back?
    choices: {A: 8250 cents, B: 4125 cents, C: Nothing}
    correct: A
    explanation: Seven days is still inside ~refund-window.
    anchors:
      - marina/billing/refunds.py#FULL_REFUND_DAYS
  - id: twice
    question: The answer to that cancellation is lost, and the skipper sends it again. What is refunded now?
    choices: {A: The same amount again, B: Nothing, C: Half}
    correct: B
    explanation: By ~pay-once, a repeat changes nothing.
