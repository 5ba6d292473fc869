id: TD-2026-03-02-001
title: Keep money in whole cents
timestamp: "2026-03-02T10:00:00Z"
status: active
context: The first tariff used floats, and a week's invoice differed from the sum of its nights.
decision: Every amount is an integer number of cents. A stay costs the sum of its nights.
rationale:
  factors:
    - Integers add up exactly and pass through JSON unchanged.
    - The marina charges in one currency.
  conclusion: Integers are the simplest thing that is always right.
alternatives_considered:
  - option: decimal.Decimal
    rejected_because: It needs a rounding context everywhere, and JSON has no type for it.
participants:
  - {id: accounts-team, role: team, stance: proposed}
  - {id: purser, role: agent, stance: supported}
symbols_affected: ["~whole-cents", "#tariff", "#refunds"]
tags: [money]
