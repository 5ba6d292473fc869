"""The graph over all entries: ripple, search, context and suggestions."""
