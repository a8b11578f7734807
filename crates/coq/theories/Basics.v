(** Facts about the puzzle that hold for any policy. *)

From Coq Require Import Arith Bool Lia List Permutation Sorted.
From Immobilizer Require Import Puzzle.
Import ListNotations.

(** * One thing for each stack *)

Definition part {A} '((l, m, r) : A * A * A) k := match k with L => l | M => m | R => r end.
Definition each {A B} (f : A -> B) '((l, m, r) : A * A * A) := (f l, f m, f r).

Lemma part_each {A B} (f : A -> B) s k : part (each f s) k = f (part s k).
Proof. now destruct s as [[]], k. Qed.

Definition stack_eq_dec (j k : stack) : {j = k} + {j <> k}.
Proof. decide equality. Defined.

(** The stack that a move leaves alone. *)
Definition other j k := match j, k with L, M | M, L => R | L, R | R, L => M | _, _ => L end.

Lemma three_stacks j k : j <> k ->
  other j k <> j /\ other j k <> k /\ forall i, i = j \/ i = k \/ i = other j k.
Proof. destruct j, k; try easy; repeat split; try easy; intros []; auto. Qed.

(** * Placements *)

Lemma move_keeps_cards n m s t : move m s = Some t -> placement n s -> placement n t.
Proof.
  destruct m as [[] []], s as [[[|a l] [|b m]] [|c r]]; try easy; intros [= <-]; unfold placement;
    apply Permutation_trans, (Permutation_count_occ Nat.eq_dec); intro x;
    rewrite !count_occ_app; simpl; repeat destruct Nat.eq_dec; lia.
Qed.

Lemma placement_facts n l m r : placement n (l, m, r) ->
  NoDup (l ++ m ++ r) /\ Forall (lt 0) (l ++ m ++ r) /\ length l + length m + length r = n.
Proof.
  intros P. repeat split.
  - apply (Permutation_NoDup (Permutation_sym P)), seq_NoDup.
  - apply Forall_forall. intros x I. apply (Permutation_in _ P), in_seq in I. lia.
  - assert (App : forall u v : list nat, length (u ++ v) = length u + length v)
      by (induction u; simpl; auto).
    assert (Seq : forall i j, length (seq j i) = i) by (induction i; simpl; auto).
    apply Permutation_length in P. rewrite !App, Seq in P. lia.
Qed.

Lemma placed_cards n s x : placement n s -> (0 < x <= n <-> exists k, In x (part s k)).
Proof.
  destruct s as [[l m] r]. intros P. transitivity (In x (l ++ m ++ r)).
  - unfold placement in P. rewrite P, in_seq. lia.
  - rewrite !in_app_iff. split; [|intros ([] & I); auto].
    intros [I|[I|I]]; [exists L|exists M|exists R]; exact I.
Qed.

Lemma placed_once n s : placement n s ->
  (forall k, NoDup (part s k)) /\ forall x j k, In x (part s j) -> In x (part s k) -> j = k.
Proof.
  destruct s as [[l m] r]. intros (Once & _)%placement_facts.
  rewrite (NoDup_count_occ Nat.eq_dec) in Once. split.
  - intros k. apply (NoDup_count_occ Nat.eq_dec). intros x. specialize (Once x).
    rewrite !count_occ_app in Once. destruct k; simpl; lia.
  - intros x j k. specialize (Once x). rewrite !(count_occ_In Nat.eq_dec), !count_occ_app in *.
    destruct j, k; simpl; (reflexivity || lia).
Qed.

(** * The goal *)

Lemma sorted_is_seq : forall n k l, StronglySorted lt l -> Permutation l (seq k n) -> l = seq k n.
Proof.
  induction n as [|n IH]; intros k l S P; [now apply Permutation_nil, Permutation_sym|].
  destruct S as [|x l S Least]; [now apply Permutation_nil in P|].
  assert (x = k) as ->.
  { assert (I : In x (seq k (Datatypes.S n))) by (apply (Permutation_in _ P); now left).
    assert (J : In k (x :: l)) by (apply (Permutation_in _ (Permutation_sym P)); now left).
    apply in_seq in I. destruct J as [J|J]; [easy|].
    rewrite Forall_forall in Least. apply Least in J. lia. }
  simpl. f_equal. apply IH; [easy|exact (Permutation_cons_inv P)].
Qed.

Lemma sorted_is_goal n l : Sorted lt l -> placement n (l, [], []) -> (l, [], []) = goal n.
Proof.
  intros S P. unfold placement in P. rewrite app_nil_r in P.
  apply Sorted_StronglySorted in S; [|exact Nat.lt_trans].
  now rewrite (sorted_is_seq _ _ _ S P).
Qed.
