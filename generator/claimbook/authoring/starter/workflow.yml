# Checks every pull request, and publishes the default branch to GitHub Pages.
# In the repository's settings, set Pages > Source to "GitHub Actions".
name: claimbook

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Where pip finds claimbook: a git address (git+https://...@TAG) or a path in this repository.
  CLAIMBOOK_SOURCE: SOURCE_ADDRESS

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${CLAIMBOOK_SOURCE:?set it to the git address of claimbook}"
      - run: claimbook check --strict --format github
      - run: claimbook build
      - uses: actions/upload-pages-artifact@v4
        if: github.event_name != 'pull_request'
        with:
          path: site

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
