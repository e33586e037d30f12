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
  # The folder that holds items/, from the top of the repository.
  PROJECT: PROJECT_FOLDER

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${CLAIMBOOK_SOURCE:?set it to the git address of claimbook}"
      - run: claimbook check --strict --format github
        working-directory: ${{ env.PROJECT }}
      - id: pages
        uses: actions/configure-pages@v6
        if: github.event_name != 'pull_request'
      - run: claimbook build --default-site-url "$PAGES_URL"
        working-directory: ${{ env.PROJECT }}
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: ${{ env.PROJECT }}/site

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
        uses: actions/deploy-pages@v5
