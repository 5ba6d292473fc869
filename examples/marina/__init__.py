"""A booking service for a small marina."""
