/-
Decides whether a compiled proof proves a compiled statement.

  lean --run judge.lean STATEMENT.olean PROOF.olean prove|disprove MARKER THEOREM OTHER...
    [--given (ID THEOREM STATEMENT.olean)...]

Both modules are read as data and every declaration goes through the kernel again, so options and
metaprograms that got one past the kernel count for nothing. Imported modules are trusted, but
their axioms are counted. The exception is an imported theorem that says exactly what a given item
states: its proof is not looked at, and the verdict names the item.
-/
import Lean
import Lean.Replay
open Lean

abbrev Constants := Std.HashMap Name ConstantInfo

def reject (reason : String) : IO α := throw <| IO.userError reason

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def byName (constants : Array ConstantInfo) : Constants :=
  constants.foldl (fun all c => all.insert c.name c) {}

/-- Where both modules have a theorem of one name, the proof's is kept under this prefix. -/
def proofPrefix : Name := `_proof

def shown (name : Name) : Name :=
  let name := name.replacePrefix proofPrefix .anonymous
  (privateToUserName? name).getD name

/-- The declarations whose names end as typed, whatever namespace they stand in. -/
def named (typed : Name) (constants : Array ConstantInfo) : Array ConstantInfo :=
  constants.filter fun c => c.hasValue (allowOpaque := true) && typed.isSuffixOf c.name

/-- The proof's declarations, made to fit after the statement's. A definition that the statement
has too is dropped: the proof must hold for the statement's own. -/
def fitted (proof : Array ConstantInfo) (taken : Name → Bool) : Array ConstantInfo :=
  let moved := (byName proof).filter fun name c => taken name && c matches .thmInfo _
  let renamed (name : Name) := if moved.contains name then proofPrefix ++ name else name
  let updated (e : Expr) := e.replace fun
    | .const name levels => some (.const (renamed name) levels)
    | _ => none
  proof.filterMap fun
    | .thmInfo c =>
      some (.thmInfo { c with name := renamed c.name, all := [renamed c.name], value := updated c.value })
    | .defnInfo c => if taken c.name then none else some (.defnInfo { c with value := updated c.value })
    | c => if taken c.name then none else some c

/-- An item that the proof may rest on, with the compiled statement of its theorem. -/
structure Premise where
  id : String
  typed : Name
  statement : ModuleData

/-- The imported theorems that say what the premise says, about the same definitions. -/
def Premise.among (premise : Premise) (imported : Environment) : Array Name :=
  let isSame (c : ConstantInfo) := (imported.toKernelEnv.find? c.name).any fun other =>
    other.levelParams == c.levelParams && other.type == c.type &&
      (c matches .thmInfo _ || other.value? (allowOpaque := true) == c.value? (allowOpaque := true))
  let constants := premise.statement.constants
  let modules := imported.header.moduleNames
  if premise.statement.imports.all (modules.contains ·.module) &&
      constants.all fun c => c matches .thmInfo _ || isSame c then
    ((named premise.typed constants).filter fun c => c matches .thmInfo _ && isSame c).map (·.name)
  else #[]

/-- The axioms and given theorems that a declaration depends on, each with one that uses it. -/
def axiomsOf (env : Environment) (given : Array Name) (root : Name) : IO (Array (Name × Name)) := do
  let mut seen : NameSet := {}
  let mut waiting := #[(root, root)]
  let mut found := #[]
  while !waiting.isEmpty do
    let (name, user) := waiting.back!
    waiting := waiting.pop
    unless seen.contains name do
      seen := seen.insert name
      let some c := env.toKernelEnv.find? name | reject s!"{shown name} is not declared"
      if c matches .axiomInfo _ || given.contains name then found := found.push (name, user)
      if given.contains name then continue
      let mut used := c.type.getUsedConstants
      if let some value := c.value? (allowOpaque := true) then used := used ++ value.getUsedConstants
      if let .inductInfo type := c then used := used ++ type.ctors.toArray
      waiting := waiting ++ used.map (·, name)
  return found

def requireStandard (given : Array Name) (axioms : Array (Name × Name)) : IO Unit := do
  for (name, user) in axioms do
    if name == ``sorryAx then reject s!"{shown user} rests on `sorry`"
    unless standardAxioms.contains name || given.contains name do
      reject s!"{shown user} rests on the axiom {shown name}"

/-- The theorem that `proof` proves `stated`, or its negation, in a few matchings of universes. -/
def claims (stated proof : ConstantInfo) (disprove : Bool) : List TheoremVal :=
  let (general, special) := if disprove then (proof, stated) else (stated, proof)
  let levels := general.levelParams.map Level.param
  let matchings := [
    (List.range special.levelParams.length).map (levels.getD · .zero),
    special.levelParams.map fun u => if general.levelParams.contains u then .param u else .zero]
  matchings.eraseDups.map fun matching =>
    let name := `_claim ++ stated.name
    let type := if disprove then mkNot (stated.instantiateTypeLevelParams matching) else stated.type
    let value := .const proof.name (if disprove then levels else matching)
    { name, type, value, levelParams := general.levelParams }

/-- The axioms of the first of `proofs` that the kernel takes for a proof of `stated`. -/
def prove (env : Environment) (stated : ConstantInfo) (proofs : Array ConstantInfo)
    (given : Array Name) (disprove : Bool) : IO (Array Name) := do
  let mut flaw := none
  for proof in proofs do
    for claim in claims stated proof disprove do
      if (env.toKernelEnv.find? claim.name).isSome then reject s!"{claim.name} is a reserved name"
      if let .ok env ← (env.replay (byName #[.thmInfo claim])).toBaseIO then
        let axioms ← axiomsOf env given claim.name
        match ← (requireStandard given axioms).toBaseIO with
        | .ok _ => return axioms.map (·.1)
        | .error error => flaw := flaw <|> some error
  if let some error := flaw then throw error
  let goal := if disprove then "the negation of " else ""
  reject s!"what is proved is not {goal}the statement of {shown stated.name}"

def replayed (env : Environment) (constants : Array ConstantInfo) (what : String) : IO Environment := do
  try env.replay (byName constants)
  catch error => reject s!"the kernel does not accept the {what}\n{error}"

def judge (statement proof : ModuleData) (disprove : Bool) (marker main : Name)
    (others : List Name) (premises : List Premise) : IO String := do
  for end_ in ["_a", "_b"] do
    if (named (marker.appendAfter end_) statement.constants).isEmpty then
      reject "Lean did not read all of the statement: look for `#exit` or an open comment"
  let imports := #[{ module := `Init }] ++ statement.imports ++ proof.imports
  let imported ← importModules imports {}
  let isImported (name : Name) := (imported.toKernelEnv.find? name).isSome
  for c in statement.constants do
    -- Lean makes some lemmas on demand, in whichever module needs them first.
    if isImported c.name && !(c matches .thmInfo _) then
      reject s!"the proof imports another {shown c.name} than the statement's"
  let stated := byName statement.constants
  let added := fitted proof.constants fun name => stated.contains name || isImported name
  let env ← replayed (← replayed imported statement.constants "statement") added "proof"
  let given := premises.toArray.flatMap (·.among imported)
  let mut axioms : Array Name := #[]
  for typed in main :: others do
    let targets := (named typed statement.constants).filter (· matches .thmInfo _)
    if targets.isEmpty then reject s!"the statement declares no theorem {typed}"
    for target in targets do
      let likely := named (.mkSimple typed.getString!) added ++ named `solution added
      let rest := added.filter fun c => c matches .thmInfo _ && !(shown c.name).isInternal
      let proofs := if typed != main then likely.push target else if likely.isEmpty then rest else likely
      axioms := axioms ++ (← prove env target proofs given (disprove && typed == main))
  let used := (standardAxioms.filter axioms.contains).map toString
  let what := if disprove then s!"the negation of {main}" else toString main
  let assumed := (premises.filter fun premise => (premise.among imported).any axioms.contains).map (·.id)
  let condition := if assumed.isEmpty then "" else s!" given {", ".intercalate assumed},"
  return s!"the kernel accepts {what},{condition} with " ++
    if used.isEmpty then "no axioms" else "the axioms " ++ ", ".intercalate used

def readPremises : List String → IO (List Premise)
  | id :: typed :: path :: rest => do
    let (statement, _) ← readModuleData path
    return { id, typed := typed.toName, statement } :: (← readPremises rest)
  | _ => return []

def main (arguments : List String) : IO UInt32 := do
  let statement :: proof :: goal :: marker :: name :: rest := arguments | return 2
  let (others, given) := rest.span (· != "--given")
  let premises ← readPremises (given.drop 1)
  let (statement, _) ← readModuleData statement
  let (proof, _) ← readModuleData proof
  let verdict := judge statement proof (goal == "disprove") marker.toName name.toName
    (others.map (·.toName)) premises
  match ← verdict.toBaseIO with
  | .ok note => IO.println s!"{marker} {note}"; return 0
  | .error reason => IO.println s!"rejected: {reason}"; return 1
