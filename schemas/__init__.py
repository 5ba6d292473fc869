"""A JSON Schema for each file format and each JSON output."""
