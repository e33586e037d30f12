# A source item's `front` matter (after its kind and title) and `body`, the keys that the imported
# item must have (`null` for one that it must lack), and what the importer `says`, if anything.
the older layout:
  front: |
    proof_strategy: direct
    external_refs: [def-a]
  body: |
    ## Statement

    Twice $n$ is even.

    ### In short

    It is.

    ## Facts & Assumptions

    **Given:** A number $n$.

    **Picture:** none.

    [L1] Even means [[def-a]].

    $$m=2k$$

    [A1] Choice.

    ## Proof

    **Proof technique:** direct.

    1.1 Take $k=n$ in $[0,n]$. [L1, given, assume-case small]

    $$2n=2k$$

    1.10 [L1] applies. [step 1.1, A1] ∎

    ## Remarks

    - None.
  keys:
    statement: "Twice $n$ is even.\n\n### In short\n\nIt is.\n"
    given: "A number $n$.\n\n**Picture:** none.\n"
    facts: {L1: "Even means [[def-a]].\n\n$$m=2k$$\n", A1: "Choice.\n"}
    technique: direct
    steps:
      '1.1': {by: [L1, given, assume-case small], text: "Take $k=n$ in $[0,n]$.\n\n$$2n=2k$$\n"}
      '1.10': {by: ['1.1', A1], text: "[L1] applies.\n"}
    remarks: "- None.\n"
    mentions: [def-a]
    extra: null

the newer layout, with wrapped facts and steps:
  kind: example
  front: |
    dependency_level: 3
    generation: {role: example}
  body: |
    ## Example

    A chain.

    ## Verification

    **Given:** The chain,
    as above.

    [F1] [[def-a]]: a first line, which goes on.
    [F2] is what it needs, and so is
    2.1 of the book.

    [F2] Another.

    1.1 By [F1] it holds, as in step
    2.1 below. [F1,
    given]

    2.1 So
    $$
    1.5 = x.
    $$
    [F2, step 1.1]
    ∎
  keys:
    given: "The chain,\nas above.\n"
    facts:
      F1: "[[def-a]]: a first line, which goes on.\n[F2] is what it needs, and so is\n2.1 of the book.\n"
      F2: "Another.\n"
    steps:
      '1.1': {by: [F1, given], text: "By [F1] it holds, as in step\n2.1 below.\n"}
      '2.1': {by: [F2, '1.1'], text: "So\n$$\n1.5 = x.\n$$\n"}
    extra: {dependency_level: '3', generation: {role: example}}

no empty lines between entries:
  body: |
    ## Statement
    S.
    ## Proof
    **Given:** G
    [F1] One
    [F2] Two,
      wrapped
    [F3] Three.
    **Proof technique:** cases.
    1.1 A. [F1, F2]
    2.1 B. [step 1.1, F3] ∎
  keys:
    given: "G\n"
    facts: {F1: "One\n", F2: "Two,\n  wrapped\n", F3: "Three.\n"}
    technique: cases
    steps: {'1.1': {by: [F1, F2], text: "A.\n"}, '2.1': {by: ['1.1', F3], text: "B.\n"}}

other spellings of labels and citations:
  body: |
    ## Statement

    S.

    ## Proof

    **Given**: G.

    - [F1] One.
    - **[F2]** Two.
    - [F3]: Three.

    **1.1** A. [F1–F3]

    1.2. B. ∎ [F1; Step 1.1]

    Step 2.1: C. [steps 1.1 and 1.2] [algebra]

    3.1 It follows from [F2]

    3.2 It is in [0,1]. [2.1, suffices: $f(a,b)$]

    0.5 is enough, by [F1].

    [F1] says so. $\square$
  keys:
    given: "G.\n"
    facts: {F1: "One.\n", F2: "Two.\n", F3: "Three.\n"}
    steps:
      '1.1': {by: [F1, F2, F3], text: "A.\n"}
      '1.2': {by: [F1, '1.1'], text: "B.\n"}
      '2.1': {by: ['1.1', '1.2', algebra], text: "C.\n"}
      '3.1': {by: [F2], text: "It follows from [F2]\n"}
      '3.2':
        by: ['2.1']
        text: "It is in [0,1]. [2.1, suffices: $f(a,b)$]\n\n0.5 is enough, by [F1].\n\n[F1] says so.\n"

a paragraph that ends in brackets which cite nothing:
  body: |
    ## Statement

    S.

    ## Proof

    1.1 The ring is R [x]

    $$a$$

    as shown. [given]

    2.1 See [[def-a]] ∎
  keys:
    steps:
      '1.1': {by: [given], text: "The ring is R [x]\n\n$$a$$\n\nas shown.\n"}
      '2.1': {text: "See [[def-a]]\n"}

facts under a small heading, and brackets that close a first line:
  body: |
    ## Statement

    S.

    ## Verification

    ### Facts & Assumptions

    [F1] One.

    1.1 Put: [F1, given]
    $$x=y$$

    2.1 That is all. [F1]
    says so.
  keys:
    steps:
      '1.1': {by: [F1, given], text: "Put:\n$$x=y$$\n"}
      '2.1': {text: "That is all. [F1]\nsays so.\n"}

scratch and a witness before the verification:
  kind: counterexample
  body: |
    ## Statement refuted

    All are odd.

    ## Scratch

    Try small ones.

    ## Counterexample

    Take two.

    ## Verification

    Recall the witness.

    1.1 It is even. [given] ∎

    ## History

    Old.
  keys:
    statement: "**Statement refuted.**\n\nAll are odd.\n"
    before_proof: {Scratch: "Try small ones.\n", Counterexample: "Take two.\n"}
    given: "Recall the witness.\n"
    sections: {History: "Old.\n"}
    extra: {headings: [Verification]}

an algorithm with numbered lines and its own proof heading:
  kind: algorithm
  body: |
    ## Algorithm

    1. Draw.
    2. Accept.

    ## Correctness

    [F1] [[def-a]].

    1.1 It stops. [F1] ∎
  keys:
    kind: algorithm
    statement: "1. Draw.\n2. Accept.\n"
    steps: {'1.1': {by: [F1], text: "It stops.\n"}}
    extra: {headings: [Correctness]}

a proof under the statement's heading:
  kind: counterexample
  body: |
    ## Counterexample

    Take two.

    **Given:** Two.

    1.1 It is even. [given] ∎
  keys: {statement: "Take two.\n", given: "Two.\n", steps: {'1.1': {by: [given], text: "It is even.\n"}}}

facts and then a proof in prose:
  front: 'provenance: {statement: ai-generated, proof: ai-altered}'
  body: |
    ## Statement

    S.

    ## Proof

    **Given:** G.

    [F1] One.

    By [F1] it is clear.
  keys:
    facts: {F1: "One.\n"}
    sections: {Proof: "By [F1] it is clear.\n"}
    provenance: {statement: ai-generated, proof: ai-adapted}

a fence hides headings, labels and empty lines:
  body: |
    ## Definition

    ```tikzcd
    ## Proof

    1.1 A \arrow[r] & 𝔽 	 
    ```
  kind: definition
  keys: {statement: "```tikzcd\n## Proof\n\n1.1 A \\arrow[r] & 𝔽 \t \n```\n", steps: null}

a remark with headings of its own:
  kind: remark
  body: |
    Opening words.

    ## 1. The case $n: m$

    First.

    ## Remarks

    Last.
  keys: {statement: "Opening words.\n", sections: {'1. The case $n: m$': "First.\n"}, remarks: "Last.\n"}

citations run together:
  body: |
    ## Statement

    S.

    ## Proof

    [F1] One.

    1.1 A. [F1]

    1.2 B. [F1Step 1.1]
  keys: {facts: {F1: "One.\n"}}

a repeated label:
  body: |
    ## Statement

    S.

    ## Proof

    1.1 A. [given]

    1.1 B. [algebra]
  keys: {steps: {'1.1': {by: [given, algebra], text: "A.\n\n1.1 B.\n"}}}
  says: step 1.1 occurs again

a second proof:
  body: |
    ## Statement

    S.

    ## Proof

    1.1 A. [given]

    ## Proof by counting

    1.1 B. [given]
  keys: {sections: {Proof by counting: "1.1 B. [given]\n"}}
  says: repeats step numbers

provenance is never guessed:
  front: 'authorship: ai-altered'
  keys: {provenance: null, extra: {authorship: ai-altered}}

a proof that does not apply:
  front: 'provenance: {statement: literature-derived, proof: not-applicable}'
  keys: {provenance: {statement: literature}, extra: {provenance: {proof: not-applicable}}}

reviews:
  front: |
    verification:
      precheck: n/a
      # The judge came late.
      judge:
        - {model: m-1, verdict: pass, date: 2026-07-28, item_sha256: abc}
        - {model: m-2, verdict: fail}
      verified: {model: m-3, verdict: certify, date: 2026-08-01}
      audited: 2026-08-02
      sources_checked: {by: a run, date: 2026-08-03}
  keys:
    reviews:
      - {kind: judge, actor: model, verdict: pass, by: m-1, date: '2026-07-28', extra: {item_sha256: abc}}
      - {kind: judge, actor: model, verdict: fail, by: m-2}
      - {kind: audit, actor: model, verdict: pass, by: m-3, date: '2026-08-01', extra: {verdict: certify}}
      - {kind: audit, actor: human, verdict: pass, date: '2026-08-02'}
      - {kind: source-check, actor: model, verdict: pass, by: a run, date: '2026-08-03'}
    extra: {comments: The judge came late., verification: {precheck: n/a}}

a verdict is never guessed:
  front: 'verification: {judge: {model: m, verdict: unsure}, audited: false}'
  keys: {reviews: null, extra: {verification: {judge: {model: m, verdict: unsure}, audited: 'false'}}}
  says: could not place `judge

references:
  front: |
    sources:
      scraped: []
      references:
        - A book
        - Someone: Another book
        - https://example.org/a
        - Notes (https://example.org/b_(c)).
        - {title: A paper, url: 'https://example.org/d', locator: p. 3, year: 1950}
  keys:
    sources:
      - {title: A book}
      - {title: 'Someone: Another book'}
      - {url: 'https://example.org/a'}
      - {title: 'Notes (https://example.org/b_(c)).', url: 'https://example.org/b_(c)'}
      - {title: A paper, url: 'https://example.org/d', locator: p. 3}
    extra: {sources: {references: [{title: A paper, year: '1950'}]}}

TeX that double quotes would eat:
  front: 'short: "$\beta \ne \lambda \\to x$"'
  keys: {short: $\beta \ne \lambda \to x$}
  says: wrongly quoted

a colon in a value with no quotes:
  front: 'short: The map $f: A \to B$'
  keys: {short: 'The map $f: A \to B$'}
  says: wrongly quoted

a control character that was once TeX:
  body: "Half is $\frac12$.\n"
  keys: {statement: "Half is $\\frac12$.\n"}
  says: U+000C

a repeated key:
  front: "origin: one\norigin: two"
  keys: {origin: one, extra: {origin (2): two}}
  says: occurs twice

an unknown kind and status:
  kind: heuristic
  front: 'status: withdrawn'
  keys: {kind: remark, status: draft, extra: {kind: heuristic, status: withdrawn}}
  says: no kind of ours

an id that is a path:
  front: 'id: ../../outside'
  keys: {aliases: null, extra: {id: ../../outside}}
