(** The results, in the words of Puzzle.v alone, and what they assume: nothing. *)

From Immobilizer Require Import Puzzle Fzy Chiba.

Theorem fzy_always_wins : forall n s, placement n s -> wins fzy n ((9 * n + 25) * (2 * n + 1)) s.
Proof. exact fzy_wins. Qed.

Theorem chiba_always_wins : forall n s, placement n s -> exists k, wins chiba n k s.
Proof. exact chiba_wins. Qed.

Print Assumptions fzy_always_wins.
Print Assumptions chiba_always_wins.
