# Every push is tested on Linux, and the commands also on Windows and macOS. See host_tests/README.md.
name: Test

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm # .ci/run installs its programs from Debian
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory '*'
      - run: .ci/run

  commands:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Windows has no pseudo-terminal for the pretend Pico, and no MicroPython that will do.
          - system: windows-2025
            more: -k "not micropython"
          - system: macos-15
            more: host_tests/flashing
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install as the manual says, and try the commands
        run: |
          pip install ".[all]"
          cd "$RUNNER_TEMP"
          mother-dog sim --presses 6 --wav barks.wav --plot timeline.png
          mother-dog sound import barks.wav --out rex
          mother-dog page --voice rex
      - run: pip install --constraint constraints.txt --editable ".[dev]"
      - run: >
          pytest -q host_tests/{image,play,printing,sound,sim/output} host_tests/dev/test_synth.py
          host_tests/sim/test_{command,fuzz,scenario}.py ${{ matrix.more }}
