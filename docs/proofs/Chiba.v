(** Chiba's policy wins for every number of cards.

    A round starts with all the cards on the left. It lifts the top card, puts it back further down,
    and returns the rest. Each round lowers the stack's [major] index, which is 0 only at the goal. *)

From Coq Require Import Arith Bool Lia List Permutation Sorted.
From Immobilizer Require Import Puzzle Basics.
Import ListNotations.

Definition eventually n s := exists k, wins chiba n k s.

Lemma eventually_step n s t : step chiba s = Some t -> eventually n t -> eventually n s.
Proof. intros E (k & W). exists (S k). exact (wins_step _ _ _ _ _ E W). Qed.

(** * The orderliness value *)

Definition drop x (l : list nat) := match l with y :: _ => if y <? x then 1 else 0 | [] => 0 end.
Fixpoint drops l := match l with [] => 0 | x :: t => drop x t + drops t end.

(** For each card that lies on a smaller one, its place from the top, summed. *)
Fixpoint major l := match l with [] => 0 | _ :: t => drops l + major t end.

(** * One round *)

(** Whether [b] comes between [c] and [a], counting up and round from the greatest to 1. *)
Definition between c b a := (a <? c) && (c <? b) || negb ((b <? c) && (c <? a) || (a <? b)).

(** Puts [b] at the first place after [c] where it comes between its neighbours, or last. *)
Fixpoint insert b c l :=
  match l with
  | [] => [b]
  | a :: t => if between c b a then b :: l else a :: insert b a t
  end.

Lemma insert_keeps_cards b : forall l c, Permutation (insert b c l) (b :: l).
Proof.
  induction l as [|a l IH]; intros c; simpl; [easy|]. destruct between; [easy|].
  rewrite IH. apply perm_swap.
Qed.

Lemma insert_major b : forall l c, NoDup (b :: c :: l) -> 0 < drops (b :: c :: l) ->
  drops (c :: insert b c l) <= drops (c :: l) /\ major (c :: insert b c l) < major (b :: c :: l).
Proof.
  induction l as [|a l IH]; intros c N.
  - simpl. repeat compare_cards; lia.
  - assert (b <> c /\ b <> a /\ c <> a /\ NoDup (b :: a :: l)) as (? & ? & ? & N').
    { rewrite !NoDup_cons_iff in *. simpl in *. intuition. }
    specialize (IH a N'). revert IH. cbn [insert]. unfold between.
    repeat (compare_cards; cbn [andb orb negb]); cbn [major drops drop]; repeat compare_cards; lia.
Qed.

Lemma pour_back n : forall r l, Forall (lt 0) r ->
  eventually n (rev r ++ l, [], []) -> eventually n (l, [], r).
Proof.
  induction r as [|c r IH]; intros l P W; [easy|]. inversion_clear P.
  apply (eventually_step _ _ (c :: l, [], r)); [now destruct c|].
  apply IH; [easy|]. simpl in W. now rewrite <- app_assoc in W.
Qed.

Lemma carry n b : 0 < b -> forall l c r, Forall (lt 0) l -> Forall (lt 0) (c :: r) ->
  eventually n (rev (c :: r) ++ insert b c l, [], []) -> eventually n (l, [b], c :: r).
Proof.
  intros Pb. induction l as [|a l IH]; intros c r Pl Pr W.
  - apply (eventually_step _ _ ([], [], b :: c :: r)); [now destruct b|].
    apply pour_back; [now constructor|]. now rewrite app_nil_r.
  - inversion_clear Pl. pose proof (Forall_inv Pr). cbn [insert] in W.
    assert (D : decide chiba (a :: l, [b], c :: r) = if between c b a then (M, R) else (L, R)).
    { unfold decide, chiba, between. cbn [hd]. now repeat (compare_cards; cbn [andb orb negb]). }
    destruct between; (eapply eventually_step; [unfold step; rewrite D; reflexivity|]).
    + apply pour_back; [now constructor|]. cbn [rev] in *. now rewrite <- app_assoc.
    + apply IH; [easy|now constructor|]. cbn [rev] in *. now rewrite <- app_assoc.
Qed.

(** * The whole game *)

Lemma no_drops_is_sorted l : NoDup l -> drops l = 0 -> Sorted lt l.
Proof.
  induction 1 as [|x l Out _ IH]; simpl; [auto|]. intros D. constructor; [apply IH; lia|].
  destruct l as [|y l]; constructor. revert D. simpl in *. compare_cards; lia.
Qed.

Lemma wins_from_the_left n l : placement n (l, [], []) -> eventually n (l, [], []).
Proof.
  induction l as [l IH] using (induction_ltof1 _ major). intros P.
  destruct (placement_facts _ _ _ _ P) as (N & Positive & _). rewrite app_nil_r in N, Positive.
  destruct (Nat.eq_0_gt_0_cases (drops l)) as [D|D].
  { exists 0. left. now apply sorted_is_goal; [apply no_drops_is_sorted|]. }
  destruct l as [|b [|c l]]; try easy. rewrite !Forall_cons_iff in Positive.
  destruct Positive as (Pb & Pc & Pl).
  apply (eventually_step _ _ (c :: l, [b], [])); [easy|].
  apply (eventually_step _ _ (l, [b], [c])); [now destruct b, c|].
  apply carry; auto. apply IH; [now apply insert_major|].
  unfold placement in *. rewrite app_nil_r in *. simpl. now rewrite insert_keeps_cards, perm_swap.
Qed.

(** From any start, cards go right until the middle is empty, and then all go left. *)
Definition distance n '((l, m, r) : state) :=
  match m with [] => length r | _ => length l + length m + n end.

Theorem chiba_wins n s : placement n s -> exists k, wins chiba n k s.
Proof.
  induction s as [s IH] using (induction_ltof1 _ (distance n)). intros P.
  assert (Next : (exists l, s = (l, [], [])) \/
                 exists t, step chiba s = Some t /\ distance n t < distance n s).
  { destruct s as [[l m] r]. apply placement_facts in P as (_ & P & Size).
    rewrite !Forall_app in P. destruct P as (Pl & Pm & Pr). unfold step, decide, chiba.
    destruct Pm as [|b [|b' m]], Pr; eauto; right; destruct Pl; cbn [hd];
      repeat (compare_cards; cbn [andb orb negb]); eexists; (split; [reflexivity|]);
      simpl in *; lia. }
  destruct Next as [(l & ->)|(t & E & Nearer)]; [now apply wins_from_the_left|].
  apply (eventually_step _ _ _ E), IH; [easy|exact (move_keeps_cards _ _ _ _ E P)].
Qed.
