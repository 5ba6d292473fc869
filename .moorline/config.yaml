version: 1
level: standard
# The example is a project of its own: `moorline --root examples check --all`.
exclude: [examples/]
