(** The result, in the words of Puzzle.v and Policy.v alone, and what it assumes: nothing. *)

From Immobilizer Require Puzzle Policy Rules Format Check Certificate.

Definition as_data : list Rules.rule := ltac:(Rules.read Policy.rules).

Theorem the_policy_always_wins : Puzzle.always_wins Policy.rules.
Proof.
  change Policy.rules with (Rules.interpret as_data).
  apply (Check.check_sound as_data Certificate.evidence).
  (* This leaves the computation to [Qed], so that it is done once. *)
  vm_cast_no_check (eq_refl (Format.Ok tt)).
Qed.

Print Assumptions the_policy_always_wins.
