(** The bound for fzy, in the words of Puzzle.v and FzyPolicy.v alone, and what it assumes: nothing. *)

From Immobilizer Require Import Puzzle FzyPolicy.
From Immobilizer Require Fzy.

Theorem fzy_always_wins : forall n s, placement n s -> wins fzy n (2 * (n + 12) * (n + 12)) s.
Proof. exact Fzy.fzy_wins. Qed.

Print Assumptions fzy_always_wins.
