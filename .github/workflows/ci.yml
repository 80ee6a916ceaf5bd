name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install elan and build the library
        uses: leanprover/lean-action@v1
        with:
          auto-config: "false"
          build: "true"
          build-args: --wfail
          use-mathlib-cache: "false"
      - run: scripts/test
      - name: Write the report
        if: ${{ !cancelled() }}
        run: scripts/verify
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: build/report
