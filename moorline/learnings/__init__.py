"""Learnings: their schema, their safety and the briefing made from them."""
