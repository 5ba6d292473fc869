id: LP-first-week
title: Your first week at the marina
description: How a boat gets a berth, what it pays, and the rules that a change must not break.
author: harbour-team
difficulty: beginner
tags: [onboarding]
ordered: true
steps:
  - content: N-finding-a-berth
    note: Start where the boats do.
  - content: N-life-of-a-booking
  - content: Q-berths-and-bookings
    passRequired: true
  - content: N-prices-and-refunds
  - content: Q-money
    passRequired: true
