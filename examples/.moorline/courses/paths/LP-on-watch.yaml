id: LP-on-watch
title: Ready to stand watch
description: Who may do what, and a timed exam on everything before you review others' changes.
author: platform-team
difficulty: intermediate
tags: [onboarding, security]
prerequisites: [LP-first-week]
ordered: true
steps:
  - content: N-tokens-and-gates
  - content: N-changing-a-rule
    required: false
    note: Worth reading before your first change to an anchored line.
  - content: Q-watch-exam
    passRequired: true
