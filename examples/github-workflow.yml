# SPDX-License-Identifier: GPL-2.0
# For a project that keeps tables of FLOP metrics: fails a pull request that makes a metric wrong,
# or loses a right one, and marks the line. Save it in .github/workflows/, set TABLES, and set the
# repository variable FPMSR_REPOSITORY to the OWNER/NAME of the fpmsr that you use.
name: FLOP metrics
on: pull_request
permissions:
  contents: read
env:
  TABLES: src/papi_events.csv
jobs:
  audit:
    runs-on: ubuntu-latest
    container: gcc:16
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.FPMSR_REPOSITORY }}
          path: .fpmsr
      - name: Build fpmsr-check
        run: make -C .fpmsr deps && make -C .fpmsr -j user
      # The checkout is the merge of the pull request, and its first parent is the base.
      - name: Audit the base
        run: |
          # In a container, the checkout's folder belongs to another user.
          git config --global --add safe.directory "$PWD"
          git checkout --quiet HEAD^
          .fpmsr/build/fpmsr-check audit --json "$TABLES" >"$RUNNER_TEMP/base.json" || true
          git checkout --quiet -
      - name: Audit what the pull request changes
        run: .fpmsr/build/fpmsr-check audit --baseline "$RUNNER_TEMP/base.json" --format github "$TABLES"
