(** The puzzle, and what it is to win it. A reader must trust this, and read the policy. *)

From Coq Require Import List Permutation ZArith.
Import ListNotations.

Inductive stack := L | M | R.

(** Left, middle and right, each top card first. Cards are 1 to n. *)
Definition state : Type := list nat * list nat * list nat.

Definition placement (n : nat) '((l, m, r) : state) := Permutation (l ++ m ++ r) (seq 1 n).
Definition goal (n : nat) : state := (seq 1 n, [], []).

(** The state after a move, if the move is legal. *)
Definition move (m : stack * stack) (s : state) : option state :=
  match m, s with
  | (L, M), (x :: l, m, r) => Some (l, x :: m, r)  | (L, R), (x :: l, m, r) => Some (l, m, x :: r)
  | (M, L), (l, x :: m, r) => Some (x :: l, m, r)  | (M, R), (l, x :: m, r) => Some (l, m, x :: r)
  | (R, L), (l, m, x :: r) => Some (x :: l, m, r)  | (R, M), (l, m, x :: r) => Some (l, x :: m, r)
  | _, _ => None
  end.

(** A policy sees the number of cards and the three top cards, 0 standing for an empty stack.
    It lists the moves that it allows: one, several to choose from, or none. *)
Definition policy := Z -> Z -> Z -> Z -> list (stack * stack).

Definition decide (p : policy) (n : nat) '((l, m, r) : state) :=
  p (Z.of_nat n) (Z.of_nat (hd 0 l)) (Z.of_nat (hd 0 m)) (Z.of_nat (hd 0 r)).

(** The rule files' [any]: every legal move. *)
Definition any (a b c : Z) : list (stack * stack) :=
  (if (a =? 0)%Z then [] else [(L, M); (L, R)]) ++
  (if (b =? 0)%Z then [] else [(M, L); (M, R)]) ++
  (if (c =? 0)%Z then [] else [(R, L); (R, M)]).

(** [wins p n k s]: played from [s], [p] reaches the goal of [n] cards within [k] moves, whichever
    of its choices are taken. On the way it always lists a move, and never an illegal one. *)
Fixpoint wins (p : policy) (n k : nat) (s : state) : Prop :=
  s = goal n \/
  match k with
  | 0 => False
  | S k => decide p n s <> [] /\
           forall m, In m (decide p n s) -> exists t, move m s = Some t /\ wins p n k t
  end.

Definition always_wins (p : policy) := forall n s, placement n s -> exists k, wins p n k s.
