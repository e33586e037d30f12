# Findings accepted for now, by item, rule and text. They do not fail a check; new ones do.
# Written by `claimbook check --update-baseline`.
ex-coin:
  claim-refuted:
    - 1/15
    - a third
rem-changed:
  claim-refuted:
    - '2+3=6'
  link-unknown:
    - nowhere
  review-stale:
    - judge review by this test
