- id: claimbook
  name: claimbook check
  description: Recompute every claim, and check the library's links and structure.
  entry: claimbook check
  language: python
  # An edit to one item can break those that rest on it, so the whole library is checked.
  pass_filenames: false
  files: (^|/)items/.*\.ya?ml$
