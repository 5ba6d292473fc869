"""The impact of a change, and the statement that is held to it."""
