name: Moorline

on:
  pull_request:
    types: [opened, edited, synchronize, reopened]
  merge_group:
  push:
    branches: [main]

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
          fetch-depth: 0
          persist-credentials: false
      - uses: ./
