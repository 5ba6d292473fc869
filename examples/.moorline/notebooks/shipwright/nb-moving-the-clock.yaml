id: nb-moving-the-clock
context: When a test needs time to pass
snippet: Add to `self.now`. The application reads its clock from there, so no test sleeps.
provenance: {source: lore, createdBy: shipwright, loreEntryId: L-2026-07-19-double-booking}
confidence: 0.8
concepts: [testing]
created: "2026-07-22T08:00:00Z"
