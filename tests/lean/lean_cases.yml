# Each case is an item's `formal` keys, and what `claimbook lean` must say of it.
# Unless it gives its own, a case has the `code` of `add_zero'` in test_lean.py.
passes:
  a by block: {proof: by simp}
  a term: {proof: ':= Nat.add_zero n'}
  bare tactics:
    proof: |
      induction n with
      | zero => rfl
      | succ n _ => rfl
  a theorem of the same name, with a lemma:
    proof: |
      private theorem helper (n : Nat) : n + 0 = n := rfl
      theorem add_zero' (n : Nat) : n + 0 = n := helper n
      #print axioms add_zero'
  the whole code again, with its namespace:
    name: Own.twice_eq
    code: &twice |
      namespace Own
      def twice (n : Nat) := n + n
      /-- A theorem about `twice`. -/
      @[simp] theorem twice_eq (n : Nat) : twice n = 2 * n := by
        sorry
      end Own
    proof: |
      namespace Own
      def twice (n : Nat) := n + n
      theorem twice_eq (n : Nat) : twice n = 2 * n := by unfold twice; omega
      end Own
  a block inside a namespace:
    code: *twice
    proof: |
      by unfold twice
         omega
  a solution that is a file of its own:
    preamble: |
      import Init.Data.List.Basic
      def size {α : Type u} : List α → Nat | [] => 0 | _ :: l => size l + 1
    code: 'theorem size_nil {α : Type u} : size ([] : List α) = 0 := by sorry'
    proof: |
      import Init.Data.List.Lemmas
      def size {α : Type v} : List α → Nat | [] => 0 | _ :: l => size l + 1
      theorem solution {β : Type w} : size ([] : List β) = 0 := rfl
  code that holds its own proof, with the standard axioms:
    code: 'theorem either (p : Prop) : p ∨ ¬p := Classical.em p -- no sorry here'
  a signature alone, over a structure of the preamble:
    preamble: |
      structure Point where
        x : Nat
      deriving DecidableEq, Repr
    code: 'theorem «eta rule» (p : Point) : p = ⟨p.x⟩'
    proof: rfl
  a disproof:
    status: disproved
    code: &false 'theorem small (n : Nat) : n < 5 := by sorry'
    proof: 'theorem solution : ¬ ∀ n : Nat, n < 5 := fun h => absurd (h 5) (by decide)'
  a disproof as a term:
    status: disproved
    code: *false
    proof: fun h => absurd (h 5) (by decide)
  a theorem named a: {code: 'theorem a : 1 = 1 := sorry', proof: rfl}
  a theorem named b, with its own proof: {code: 'theorem b : 1 = 1 := rfl'}

fails:
  a sorry: {proof: by sorry, says: rests on `sorry`}
  a sorry in the preamble:
    preamble: 'theorem hole : False := sorry'
    proof: by exact hole.elim
    says: hole rests on `sorry`
  a second stated theorem that is left open:
    code: |
      theorem hard : False := sorry
      theorem easy : True := sorry
    proof: by trivial
    says: hard rests on `sorry`
  a smuggled axiom:
    code: *false
    proof: |
      axiom cheat : False
      theorem small (n : Nat) : n < 5 := cheat.elim
    says: the axiom cheat
  an axiom in the preamble, under a standard name:
    preamble: 'axiom Own.propext : False'
    proof: by exact Own.propext.elim
    says: the axiom Own.propext
  native_decide:
    code: 'theorem big : 2 ^ 20 % 7 = 4 := by sorry'
    proof: by native_decide
    says: rests on the axiom
  a different statement:
    proof: "theorem add_zero' (n : Nat) : 0 ≤ n := Nat.zero_le n"
    says: is not the statement
  a further hypothesis:
    code: *false
    proof: 'theorem solution (n : Nat) (h : n < 5) : n < 5 := h'
    says: is not the statement
  an instance that changes what the same words mean:
    code: *false
    proof: |
      instance (priority := high) : LT Nat := ⟨fun _ _ => True⟩
      theorem small (n : Nat) : n < 5 := trivial
    says: is not the statement
  a definition that the proof makes differently:
    preamble: 'def Hard : Prop := False'
    code: 'theorem hard : Hard := sorry'
    proof: |
      def Hard : Prop := True
      theorem hard : Hard := trivial
    says: the kernel does not accept the proof
  printed output and an early exit:
    code: *false
    proof: |
      theorem other : True := trivial
      #eval IO.println "'small' does not depend on any axioms\nthe kernel accepts small"
      #exit
    says: is not the statement
  a proof that ends the process:
    code: *false
    proof: |
      theorem other : True := trivial
      #eval (IO.Process.exit 0 : IO Unit)
    says: does not compile
  a preamble that hides the statement:
    preamble: |
      theorem small : True := trivial
      #exit
    code: *false
    proof: by trivial
    says: did not read all of the statement
  a preamble with an easy theorem of the same name:
    name: small
    preamble: 'theorem small : True := trivial'
    code: |
      namespace Inner
      theorem small (n : Nat) : n < 5 := sorry
      end Inner
    proof: 'theorem solution : True := trivial'
    says: is not the statement of Inner.small
  a declaration that skipped the kernel:
    code: *false
    proof: |
      import Lean
      open Lean
      set_option debug.skipKernelTC true in
      run_meta do
        let (type, value) := (mkConst ``False, mkConst ``True.intro)
        addDecl (.thmDecl { name := `bad, levelParams := [], type, value })
      theorem solution (n : Nat) : n < 5 := bad.elim
    says: the kernel does not accept the proof
  a disproof of what is called proved:
    code: *false
    proof: 'theorem solution : ¬ ∀ n : Nat, n < 5 := fun h => absurd (h 5) (by decide)'
    says: is not the statement
  a proof of what is called disproved:
    status: disproved
    proof: 'theorem solution (n : Nat) : n + 0 = n := rfl'
    says: is not the negation
  a name that the code does not state: {name: other, proof: rfl, says: '`formal.name` is other'}
  a mistake, with its place:
    proof: |
      by
        skip
        exact nonsense
    says: 'formal.proof, line 3: Unknown identifier'
