version: 1
models:
  tier-3: sonnet
  purser: opus
