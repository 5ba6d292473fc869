id: nb-odd-cent
context: When an amount is halved
snippet: The odd cent goes to the skipper, so a half refund is `paid - paid // 2`. See ~refund-window.
provenance: {source: manual, createdBy: purser}
confidence: 0.9
concepts: [money, rounding]
created: "2026-11-04T08:00:00Z"
