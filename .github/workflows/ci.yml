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
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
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
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: build/report

  # The pinned Lean's kernel has known bugs, which later ones fix: see docs/trust.md.
  latest-lean:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Ask for the latest stable Lean
        run: echo leanprover/lean4:stable > lean-toolchain
      - name: Install elan and build the library
        uses: leanprover/lean-action@v1
        with:
          auto-config: "false"
          build: "true"
          use-mathlib-cache: "false"
          use-github-cache: "false"
      - name: Audit it, without the lock, whose terms are the pinned Lean's
        run: rm statements.lock && formal audit . --no-require-lock
