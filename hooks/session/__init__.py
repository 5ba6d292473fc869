"""An agent session: what it changed, and what each hook tells it."""
