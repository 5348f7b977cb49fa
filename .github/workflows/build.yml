# Builds, tests and packages regionlab on each system, with the commands that a user types.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash # Git's, on Windows

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install what the window's tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xauth xdotool libgl1-mesa-dri libglx-mesa0
      - run: ./run package
      - name: Run from the archive, away from the environment
        run: |
          archive=$(find "$PWD/build" -maxdepth 1 -name 'regionlab-*.tar.gz' -o -name 'regionlab-*.zip')
          mkdir "$RUNNER_TEMP/我的 课程"
          cd "$RUNNER_TEMP/我的 课程"
          cmake -E tar xf "$archive"
          cd regionlab-*
          bin/regionlab-gui --version
          bin/regionlab run wal-replay --variant all --json | grep -o '"digest":"[^"]*"' >"$GITHUB_WORKSPACE/build/digests.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: regionlab-${{ matrix.system }}
          path: |
            build/regionlab-*.tar.gz
            build/regionlab-*.zip
            build/digests.txt
          if-no-files-found: error
      - run: ./run test

  # A recording made on one system opens on another only if both compute the very same run.
  same-runs:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
      - run: diff --from-file regionlab-*/digests.txt
