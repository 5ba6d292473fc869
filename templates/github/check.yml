name: Moorline

on:
  pull_request:
    # An impact statement can be in the pull request's text, so an edit is checked again.
    types: [opened, edited, synchronize, reopened]
  merge_group:
  push:
    branches: [@BRANCH@]

permissions:
  contents: read

concurrency:
  group: moorline-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  moorline:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # A range is judged against its merge base.
          persist-credentials: false
@CHECK@
