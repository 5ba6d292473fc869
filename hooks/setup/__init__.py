"""`moorline init`: the configuration, the git hooks and the first `.purpose` files."""
