# Hosts main's page, once Pages is set to "GitHub Actions". See tools/docs/release.md.
name: Page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: page

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    outputs:
      wanted: ${{ steps.pages.outcome == 'success' }}
    steps:
      - name: Ask whether Pages is on, because a fork's may never be
        id: pages
        uses: actions/configure-pages@v5
        continue-on-error: true
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  host:
    needs: build
    if: needs.build.outputs.wanted == 'true'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
