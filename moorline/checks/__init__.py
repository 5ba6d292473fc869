"""The checks, and the runner that turns their findings into one verdict."""
