- id: claimbook
  name: claimbook check
  description: Recompute every claim, and check the library's links and structure.
  entry: claimbook check
  language: python
  # An edit to one item can break those that rest on it, so the whole library is checked.
  pass_filenames: false
  # A commit that only deletes an item has no file to match, and may break links all the same.
  always_run: true
