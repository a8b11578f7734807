(** The puzzle, and the two policies. This is all that a reader must trust. *)

From Coq Require Import Arith Bool List Permutation.
Import ListNotations.

Inductive stack := L | M | R.

(** Left, middle and right, each top card first. Cards are 1 to n. *)
Definition state : Type := list nat * list nat * list nat.

Definition placement (n : nat) '((l, m, r) : state) := Permutation (l ++ m ++ r) (seq 1 n).
Definition goal (n : nat) : state := (seq 1 n, [], []).

(** A policy sees the three top cards, 0 standing for an empty stack, and names a move. *)
Definition policy := nat -> nat -> nat -> stack * stack.

Definition move (m : stack * stack) (s : state) : option state :=
  match m, s with
  | (L, M), (x :: l, m, r) => Some (l, x :: m, r)  | (L, R), (x :: l, m, r) => Some (l, m, x :: r)
  | (M, L), (l, x :: m, r) => Some (x :: l, m, r)  | (M, R), (l, x :: m, r) => Some (l, m, x :: r)
  | (R, L), (l, m, x :: r) => Some (x :: l, m, r)  | (R, M), (l, m, x :: r) => Some (l, x :: m, r)
  | _, _ => None
  end.

Definition decide (p : policy) '((l, m, r) : state) := p (hd 0 l) (hd 0 m) (hd 0 r).
Definition step (p : policy) (s : state) := move (decide p s) s.

(** [wins p n k s]: played from [s], [p] reaches the goal of [n] cards within [k] moves. *)
Fixpoint wins (p : policy) (n k : nat) (s : state) : Prop :=
  s = goal n \/ match k with 0 => False | S k => exists t, step p s = Some t /\ wins p n k t end.

(** fzy, 2005. *)
Definition fzy : policy := fun a b c =>
  if (0 <? a) && (0 <? b) && (0 <? c) then
    if (a <? b) && (c <? b) then (if a <? c then (R, M) else (L, M))
    else if a <? c then (M, L) else (M, R)
  else if negb (0 <? a) && (0 <? b) then (if b <? c then (M, L) else (M, R))
  else if negb (0 <? b) && (0 <? c) then (if (0 <? a) && (a <? c) then (R, M) else (R, L))
  else if a <? b then (L, R) else (L, M).

(** Takashi Chiba, in Peter Winkler's column, CACM 57(6), 2014. *)
Definition chiba : policy := fun a b c =>
  if negb (0 <? b) then (if 0 <? c then (R, L) else (L, M))
  else if negb (0 <? a) then (M, R)
  else if negb (0 <? c) then (L, R)
  else if (a <? c) && (c <? b) then (M, R)
  else if (b <? c) && (c <? a) || (a <? b) then (L, R) else (M, R).
