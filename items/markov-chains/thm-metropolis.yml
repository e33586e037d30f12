kind: theorem
title: The Metropolis chain of a symmetric proposal
short: Metropolis chain
landmark: true
authors: [Claude (a model)]
date: 2027-01-02
tags: [markov-chains, monte-carlo, probability]
provenance: {statement: ai-adapted, proof: ai-generated}
defines:
  M(x,y): |
    \begin{cases}
      \Psi(x,y)\min\left\{1, \frac{\pi(y)}{\pi(x)}\right\} & y \ne x \\
      \Psi(x,x) + \sum_z \Psi(x,z)\left(1 - \min\left\{1, \frac{\pi(z)}{\pi(x)}\right\}\right) & y = x
    \end{cases}
statement: |
  On a finite set of states, take a symmetric transition matrix $\Psi$ and a distribution $\pi$
  that gives every state positive mass. Standing at $x$, draw a candidate $y$ from the row
  $\Psi(x,\cdot)$ and go there with probability $\min\{1,\pi(y)/\pi(x)\}$; otherwise do not move.
  Write $M(x,y)$ for the probability that this takes $x$ to $y$. Then

  1. $M$ is a transition matrix;
  2. $M$ is reversible for $\pi$, that is, $\pi(x)M(x,y)=\pi(y)M(y,x)$ for all states $x$ and $y$;
  3. $\pi$ is invariant for $M$, that is, $\sum_x\pi(x)M(x,y)=\pi(y)$ for every state $y$.
given: A symmetric transition matrix $\Psi$ and a positive distribution $\pi$ on the same states.
facts:
  F1: |
    [[def-transition-matrix]]: no entry is negative, and each row adds up to one.
  F2: |
    [[def-reversible]]: between any two states, as much mass flows one way as the other.
  F3: |
    [[def-invariant-distribution]]: a step of the chain leaves the distribution as it was.
technique: direct
steps:
  '1.1':
    by: [given]
    text: |
      Write $a(x,y)$ for $\min\{1,\pi(y)/\pi(x)\}$. Since $\pi$ is positive, this is defined and
      lies in $(0,1]$. A move to another state $y$ has probability $\Psi(x,y)a(x,y)$. The chain
      stays at $x$ when it proposes $x$ or turns a candidate down, which has probability
      $\Psi(x,x)+\sum_z\Psi(x,z)(1-a(x,z))$.
  '2.1':
    by: [F1, '1.1']
    text: |
      No term in step 1.1 is negative. In the row of $x$, the accepted and the rejected share of
      each candidate $z$ add up to $\Psi(x,z)$, so that row of $M$ has the same sum as that row of
      $\Psi$. By [F1], $M$ is a transition matrix.
  '2.2':
    by: ['1.1', algebra]
    text: |
      For distinct states $x$ and $y$, bring the positive factor $\pi(x)$ inside the minimum:
      $$\pi(x)M(x,y)=\Psi(x,y)\min\{\pi(x),\pi(y)\}.$$
  '3.1':
    by: [F2, '2.2', given]
    text: |
      As $\Psi$ is symmetric, the right side in step 2.2 is unchanged when $x$ and $y$ trade
      places, and so is the left. For a state and itself there is nothing to show. By [F2], $M$ is
      reversible for $\pi$.
  '4.1':
    by: [F3, '2.1', '3.1']
    text: |
      Sum the equation of step 3.1 over $x$, and use step 2.1 on the row of $y$:
      $$\sum_x\pi(x)M(x,y)=\pi(y)\sum_x M(y,x)=\pi(y).$$
      By [F3], $\pi$ is invariant.
remarks: |
  Only ratios of $\pi$ enter the rule, so the chain can be run without knowing the constant that
  normalises $\pi$. The theorem does not say that the chain converges to $\pi$: if $\Psi$ is the
  identity matrix, nothing ever moves.

  The Lean statement is for rational probabilities, which core Lean has without Mathlib.
  The proof in words holds for real ones.
sections:
  The same result on Prove2Me: |
    Prove2Me has a statement for real probabilities, `MarkovMixing.metropolis_stationary`, by Shuze
    Chen. It reports that statement as proved, and as endorsed by Shuze Chen and by Community (Bot).
    That status has not been checked here, and those endorsements were given to Prove2Me's
    statement, not to this item or to its Lean code.
trials:
  sizes: [1, 2, 3, 6]
  count: 200
  draw: {\Psi: symmetric-stochastic, \pi: positive-distribution}
  check:
    - stochastic(M)
    - reversible(M,\pi)
    - invariant(M,\pi)
formal:
  name: Metropolis.stationary
  status: proved
  toolchain: leanprover/lean4:v4.33.0
  preamble: |
    namespace Metropolis

    /-- The sum of `f` over all states. -/
    def total {n : Nat} (f : Fin n → Rat) : Rat := ((List.finRange n).map f).sum

    def IsDistribution {n : Nat} (π : Fin n → Rat) : Prop := (∀ x, 0 ≤ π x) ∧ total π = 1

    def IsStochastic {n : Nat} (P : Fin n → Fin n → Rat) : Prop := ∀ x, IsDistribution (P x)

    /-- The chance that `y` is proposed from `x` and accepted. -/
    def accepted {n : Nat} (Ψ : Fin n → Fin n → Rat) (π : Fin n → Rat) (x y : Fin n) :=
      Ψ x y * min 1 (π y / π x)

    def chain {n : Nat} (Ψ : Fin n → Fin n → Rat) (π : Fin n → Rat) (x y : Fin n) : Rat :=
      if y = x then 1 - total fun z => if z = x then 0 else accepted Ψ π x z
      else accepted Ψ π x y

    end Metropolis
  code: |
    namespace Metropolis

    theorem stationary {n : Nat} (Ψ : Fin n → Fin n → Rat) (π : Fin n → Rat)
        (hΨ : IsStochastic Ψ) (symmetric : ∀ x y, Ψ x y = Ψ y x)
        (_hπ : IsDistribution π) (positive : ∀ x, 0 < π x) :
        IsStochastic (chain Ψ π) ∧
        (∀ x y, π x * chain Ψ π x y = π y * chain Ψ π y x) ∧
        (∀ y, total (fun x => π x * chain Ψ π x y) = π y) := by
      sorry

    end Metropolis
  proof: |
    theorem total_succ {n : Nat} (f : Fin (n + 1) → Rat) :
        total f = f 0 + total fun x : Fin n => f x.succ := by
      simp [total, List.finRange_succ, Function.comp_def]

    theorem total_le {n : Nat} {f g : Fin n → Rat} (h : ∀ x, f x ≤ g x) : total f ≤ total g := by
      induction n with
      | zero => simp [total]
      | succ n ih =>
        have := ih fun x => h x.succ
        have := h 0
        rw [total_succ, total_succ]
        grind

    theorem total_mul {n : Nat} (c : Rat) (f : Fin n → Rat) :
        total (fun x => c * f x) = c * total f := by
      induction n with
      | zero => simp [total]
      | succ n ih => rw [total_succ, total_succ, ih, Rat.mul_add]

    /-- One term of a sum, taken out of it. -/
    theorem total_ite {n : Nat} (x : Fin n) (c : Rat) (f : Fin n → Rat) :
        total (fun y => if y = x then c else f y) = c + total fun y => if y = x then 0 else f y := by
      induction n with
      | zero => exact x.elim0
      | succ n ih =>
        rw [total_succ, total_succ]
        cases x using Fin.cases with
        | zero => simp [Fin.succ_ne_zero, Rat.zero_add]
        | succ x =>
          have := ih x fun y => f y.succ
          simp only [Fin.succ_inj, (Fin.succ_ne_zero x).symm, if_false]
          grind

    theorem mul_min {a b : Rat} (ha : 0 < a) : a * min 1 (b / a) = min a b := by
      have : b / a < 1 ↔ b < 1 * a := Rat.div_lt_iff ha
      have : b / a * a = b := Rat.div_mul_cancel (Rat.ne_of_gt ha)
      grind

    theorem stationary {n : Nat} (Ψ : Fin n → Fin n → Rat) (π : Fin n → Rat)
        (hΨ : IsStochastic Ψ) (symmetric : ∀ x y, Ψ x y = Ψ y x)
        (_hπ : IsDistribution π) (positive : ∀ x, 0 < π x) :
        IsStochastic (chain Ψ π) ∧
        (∀ x y, π x * chain Ψ π x y = π y * chain Ψ π y x) ∧
        (∀ y, total (fun x => π x * chain Ψ π x y) = π y) := by
      have bounds (x y) : 0 ≤ accepted Ψ π x y ∧ accepted Ψ π x y ≤ Ψ x y := by
        have ratio : 0 < π y / π x := Rat.mul_pos (positive y) (Rat.inv_pos.mpr (positive x))
        have := Rat.mul_le_mul_of_nonneg_left (show min 1 (π y / π x) ≤ 1 by grind) ((hΨ x).1 y)
        exact ⟨Rat.mul_nonneg ((hΨ x).1 y) (by grind), by simpa [accepted] using this⟩
      have nonnegative (x y) : 0 ≤ chain Ψ π x y := by
        have : total (fun z => if z = x then 0 else accepted Ψ π x z) ≤ total (Ψ x) :=
          total_le fun z => by have := bounds x z; grind
        have := (hΨ x).2
        have := bounds x y
        unfold chain
        grind
      have rows (x) : total (chain Ψ π x) = 1 := by
        unfold chain
        rw [total_ite, Rat.sub_add_cancel]
      have flow (x y) : π x * accepted Ψ π x y = Ψ x y * min (π x) (π y) := by
        rw [← mul_min (positive x), accepted, ← Rat.mul_assoc, Rat.mul_comm (π x), Rat.mul_assoc]
      have balance (x y) : π x * chain Ψ π x y = π y * chain Ψ π y x := by
        by_cases h : y = x
        · rw [h]
        · have : min (π x) (π y) = min (π y) (π x) := by grind
          rw [chain, chain, if_neg h, if_neg (Ne.symm h), flow, flow, symmetric, this]
      refine ⟨fun x => ⟨nonnegative x, rows x⟩, balance, fun y => ?_⟩
      rw [funext fun x => balance x y, total_mul, rows, Rat.mul_one]
  readback:
    by: Claude (a model)
    text: |
      Fix a natural number $n$; the states are the natural numbers below $n$. Let $\Psi$ be a table
      of rationals with one row and one column for each state, with no negative entry, with every
      row adding up to one, and with $\Psi(x,y)=\Psi(y,x)$ throughout. Let $\pi$ give each state a
      positive rational, and let these add up to one.

      The table `chain Ψ π`, here $C$, has $\Psi(x,y)\min\{1,\pi(y)/\pi(x)\}$ in row $x$ and column
      $y$ off the diagonal. On the diagonal it has one minus the sum of the other entries of its
      row. The theorem asserts all of the following.

      - No entry of $C$ is negative, and each of its rows adds up to one.
      - $\pi(x)C(x,y)=\pi(y)C(y,x)$ for all states $x$ and $y$.
      - $\sum_x\pi(x)C(x,y)=\pi(y)$ for every state $y$.

      Lean's division gives zero for a zero divisor, but $\pi$ is positive, so that case does not
      arise. With no states, $\pi$ can't add up to one, and the theorem says nothing. It says
      nothing of irrational probabilities either, nor of uniqueness or convergence.
sources:
  - title: D. A. Levin, Y. Peres and E. L. Wilmer, Markov Chains and Mixing Times, AMS, 2009
    url: https://documents.epfl.ch/groups/i/ip/ipg/www/2013-2014/Random_Walks/markovmixing.pdf
    locator: Section 3.2.1, pp. 37–39
  - title: Shuze Chen, `MarkovMixing.metropolis_stationary`, on Prove2Me and in its dump, Formalpedia
    url: https://github.com/prove2me/formalpedia
    locator: reported there as proved; dated 21 August 2026, for Mathlib c5ea003 and Lean v4.30.0
    license: Apache-2.0
reviews:
  - kind: lean
    actor: tool
    verdict: pass
    by: Lean 4.33.0
    note: 'the kernel accepts stationary, with the axioms propext, Classical.choice, Quot.sound'
    date: 2027-01-02
    digest: sha256:02f22368350bb9b578d8a1d200fec054
