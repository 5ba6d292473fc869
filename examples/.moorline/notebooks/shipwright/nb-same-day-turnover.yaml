id: nb-same-day-turnover
context: When comparing the dates of two stays
snippet: >-
  The day of departure is not part of a stay, so one boat can arrive on the day that another
  leaves. Both comparisons in `overlaps` are strict for that reason.
provenance: {source: manual, createdBy: shipwright}
confidence: 0.95
concepts: [dates, bookings]
created: "2026-04-02T08:00:00Z"
