kind: example
title: RSA with pocket-sized primes
short: Pocket RSA
tags: [number-theory]
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  d: modinv(e, totient(n))
statement: |
  Alice picks the [primes]{check prime(p) and prime(q)} $p=11${let} and $q=17${let}. She publishes their
  product $n=pq=187${let} and the exponent $e=7${let}, and keeps $d=23$ to herself. To send her $m=42${let}, Bob
  sends $c=m^e\bmod n=15${let}. She raises this to her secret power, and reads $c^d\bmod n=42$.
facts:
  F1: |
    [[thm-fermat-little]]: modulo a prime $p$, the positive powers of a number repeat after $p-1$
    steps.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      Knowing the factors, Alice can compute $(p-1)(q-1)=160$. As $\gcd(e,160)=1$, Euclid's
      algorithm finds her secret $d$, with $ed=161$. In arithmetic modulo $160${= totient(n)}, that
      reads $ed=1${mod totient(n)}.
  '2.1':
    by: [F1, '1.1']
    text: |
      By step 1.1 and [F1], raising to the power $ed$ changes nothing modulo either prime:
      $x^{ed}\equiv x\pmod p${for x \in \{0,\dots,p-1\}} and
      $x^{ed}\equiv x\pmod q${for x \in \{0,\dots,q-1\}}.
  '3.1':
    by: ['2.1']
    text: |
      A number that both primes divide is a multiple of $n$. So
      $x^{ed}\equiv x\pmod n${for x \in \{0,\dots,n-1\}} for every message $x$, and in particular
      $c^d\equiv m\pmod n$.
remarks: |
  Anyone who can factor $n$ can repeat step 1.1. Real keys use primes with hundreds of digits, and
  pad the message with random bits first.
