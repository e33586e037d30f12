- id: claimbook
  name: claimbook check
  description: Recompute every claim, and check the library's links and structure.
  entry: claimbook check
  language: python
  # An edit to one item can break those that rest on it, so the whole library is checked.
  pass_filenames: false
  # A commit that only deletes an item has no file to match, and may break links all the same.
  always_run: true
- id: claimbook-documents
  name: claimbook check (documents)
  description: Recompute the claims of the Markdown, notebook and LaTeX files in a commit.
  entry: claimbook check
  language: python
  files: (?i)\.(md|markdown|qmd|rmd|ipynb|tex)$
  # In one run, a chapter is read with the macros of a main file in the same commit.
  require_serial: true
