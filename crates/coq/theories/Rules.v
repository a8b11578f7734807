(** Rules as data, so that the checker can look into them.

    [read] finds the data for a policy that is written as a chain of [if]s. It need not be trusted:
    [interpret] turns the data back into a function, which Coq then compares with the policy. *)

From Coq Require Import Bool List ZArith.
From Immobilizer Require Import Puzzle Basics.
Import ListNotations.
Local Open Scope Z_scope.

Inductive number :=
| Literal (z : Z) | TopOf (k : stack) | Cards
| Negate (x : number) | Add (x y : number) | Subtract (x y : number) | Remainder (x y : number).

Inductive relation := Less | LessOrEqual | Equal | GreaterOrEqual | Greater.

(** Patterns are guards too: an empty stack is [a =? 0]. *)
Inductive guard :=
| Always | Compare (r : relation) (x y : number)
| Not (g : guard) | And (g h : guard) | Or (g h : guard).

Inductive action := Listed (moves : list (stack * stack)) | AnyLegal.
Definition rule : Type := guard * action.

Section View.
  Variables (n : Z) (tops : Z * Z * Z).

  Fixpoint value x :=
    match x with
    | Literal z => z
    | TopOf k => part tops k
    | Cards => n
    | Negate x => - value x
    | Add x y => value x + value y
    | Subtract x y => value x - value y
    | Remainder x y => value x mod value y
    end.

  Definition relates r x y :=
    match r with
    | Less => x <? y | LessOrEqual => x <=? y | Equal => x =? y
    | GreaterOrEqual => x >=? y | Greater => x >? y
    end.

  Fixpoint holds g :=
    match g with
    | Always => true
    | Compare r x y => relates r (value x) (value y)
    | Not g => negb (holds g)
    | And g h => holds g && holds h
    | Or g h => holds g || holds h
    end.

  Definition moves_of act :=
    match act with
    | Listed moves => moves
    | AnyLegal => any (part tops L) (part tops M) (part tops R)
    end.

  Fixpoint first_match (rules : list rule) :=
    match rules with
    | [] => []
    | (g, act) :: rest => if holds g then moves_of act else first_match rest
    end.
End View.

Definition interpret rules : policy := fun n a b c => first_match n (a, b, c) rules.

Ltac read_rules n a b c body :=
  let rec of_number e :=
    let both make x y := let x := of_number x in let y := of_number y in constr:(make x y) in
    lazymatch e with
    | n => constr:(Cards) | a => constr:(TopOf L) | b => constr:(TopOf M) | c => constr:(TopOf R)
    | - ?x => let x := of_number x in constr:(Negate x)
    | ?x + ?y => both Add x y
    | ?x - ?y => both Subtract x y
    | ?x mod ?y => both Remainder x y
    | _ => constr:(Literal e)
    end in
  let rec of_guard e :=
    let both make g h := let g := of_guard g in let h := of_guard h in constr:(make g h) in
    let test r x y := let x := of_number x in let y := of_number y in constr:(Compare r x y) in
    lazymatch e with
    | true => constr:(Always)
    | negb ?g => let g := of_guard g in constr:(Not g)
    | ?g && ?h => both And g h
    | ?g || ?h => both Or g h
    | ?x <? ?y => test Less x y
    | ?x <=? ?y => test LessOrEqual x y
    | ?x =? ?y => test Equal x y
    | ?x >=? ?y => test GreaterOrEqual x y
    | ?x >? ?y => test Greater x y
    end in
  let rec of_rules e :=
    lazymatch e with
    | [] => uconstr:(@nil rule)
    | if ?g then ?moves else ?rest =>
        let g := of_guard g in
        let act :=
          lazymatch moves with any a b c => constr:(AnyLegal) | _ => constr:(Listed moves) end in
        let rest := of_rules rest in
        uconstr:(@cons rule (@pair guard action g act) rest)
    end in
  let rules := of_rules body in exact rules.

Ltac read p :=
  lazymatch constr:(fun n a b c : Z =>
    ltac:(let body := eval cbv beta delta [p] in (p n a b c) in read_rules n a b c body))
  with fun _ _ _ _ => ?rules => exact rules end.
