(** Facts about the puzzle that hold for any policy. *)

From Coq Require Import Arith Bool Lia List Permutation Sorted.
From Immobilizer Require Import Puzzle.
Import ListNotations.

Lemma wins_more p n : forall k k' s, wins p n k s -> k <= k' -> wins p n k' s.
Proof.
  induction k as [|k IH]; intros [|k'] s [G|W] Le; try (now left); try easy.
  destruct W as (t & E & W). right. exists t. split; [easy|]. apply IH; [easy|lia].
Qed.

Lemma wins_step p n k s t : step p s = Some t -> wins p n k t -> wins p n (S k) s.
Proof. right. now exists t. Qed.

Lemma move_keeps_cards n m s t : move m s = Some t -> placement n s -> placement n t.
Proof.
  destruct m as [[] []], s as [[[|a l] [|b m]] [|c r]]; try easy; intros [= <-]; unfold placement;
    apply Permutation_trans, (Permutation_count_occ Nat.eq_dec); intro x;
    rewrite !count_occ_app; simpl; repeat destruct Nat.eq_dec; lia.
Qed.

(** A run ends if some number falls with every move. *)
Lemma wins_by_measure p n (value : state -> nat) :
  (forall s, placement n s ->
     s = goal n \/ exists t, step p s = Some t /\ (t = goal n \/ value t < value s)) ->
  forall k s, placement n s -> value s < k -> wins p n k s.
Proof.
  intros Falls. induction k as [|k IH]; intros s P Lt; [lia|].
  destruct (Falls s P) as [G|(t & E & D)]; [now left|]. apply (wins_step _ _ _ _ t E).
  destruct D as [G|D]; [destruct k; now left|].
  apply IH; [exact (move_keeps_cards _ _ _ _ E P)|lia].
Qed.

Lemma placement_facts n l m r : placement n (l, m, r) ->
  NoDup (l ++ m ++ r) /\ Forall (lt 0) (l ++ m ++ r) /\ length l + length m + length r = n.
Proof.
  intros P. repeat split.
  - apply (Permutation_NoDup (Permutation_sym P)), seq_NoDup.
  - apply Forall_forall. intros x I. apply (Permutation_in _ P), in_seq in I. lia.
  - apply Permutation_length in P. rewrite !app_length, seq_length in P. lia.
Qed.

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

(** Decides one comparison of the goal each way that the hypotheses allow. *)
Ltac compare_cards :=
  match goal with |- context [?x <? ?y] => destruct (Nat.ltb_spec x y); try (exfalso; lia) end.
