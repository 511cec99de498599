# Pushing a tag such as v1.2.0 publishes that release. See tools/docs/release.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

concurrency: release

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make release TAG="$GITHUB_REF_NAME"
      - run: make test test-packaging
      - uses: actions/upload-artifact@v6
        with:
          name: downloads
          path: dist/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: downloads
          path: dist
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag
          --title "Mother Dog $GITHUB_REF_NAME" --notes-file .github/release-notes.md
