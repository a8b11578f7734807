(** fzy's policy wins for every number of cards, in a quadratic number of moves.

    Each move lowers the state's [disorder], or keeps it and its [flow] and takes a card
    downstream. Both depend on the stacks only through their [turns] and their [look], so the
    claim comes down to finitely many cases, which [local] checks one by one. *)

From Coq Require Import Arith Bool Lia List Sorted ZArith.
From Immobilizer Require Import Puzzle Basics FzyPolicy.
Import ListNotations.

(** * The policy's one move *)

Definition choice s := hd (L, L) (decide fzy 0 s).
Definition step s := move (choice s) s.

Lemma less_cards x y : (Z.of_nat x <? Z.of_nat y)%Z = (x <? y).
Proof. destruct (Nat.ltb_spec x y); [apply Z.ltb_lt|apply Z.ltb_ge]; lia. Qed.

Ltac unfold_choice :=
  unfold choice, decide, fzy; change 0%Z with (Z.of_nat 0); rewrite !less_cards; cbn [hd].

(** Decides one comparison of the goal each way that the hypotheses allow. *)
Ltac compare_cards :=
  match goal with |- context [?x <? ?y] => destruct (Nat.ltb_spec x y); try (exfalso; lia) end.

(** A run ends if some number falls with every move. *)
Lemma wins_by_measure n (value : state -> nat) :
  (forall s, placement n s ->
     s = goal n \/ exists t, step s = Some t /\ (t = goal n \/ value t < value s)) ->
  forall k s, placement n s -> value s < k -> wins fzy n k s.
Proof.
  intros Falls. induction k as [|k IH]; intros s P Lt; [lia|].
  destruct (Falls s P) as [G|(t & E & D)]; [now left|right].
  replace (decide fzy n s) with [choice s] by now destruct s as [[]].
  split; [easy|]. intros m [<-|[]]. exists t. split; [easy|].
  destruct D as [G|D]; [destruct k; now left|].
  apply IH; [exact (move_keeps_cards _ _ _ _ E P)|lia].
Qed.

(** * The orderliness value *)

(** How a stack begins. [Rising]: the top card is less than the second. [Ordered]: it rises all
    the way down. *)
Inductive look := Empty | Single | Ordered | Rising | Falling.

Definition cover (less : bool) (k : look) : look :=
  match k, less with
  | Empty, _ => Single
  | _, false => Falling
  | (Single | Ordered), true => Ordered
  | _, true => Rising
  end.

Fixpoint look_of (l : list nat) : look :=
  match l with [] => Empty | x :: t => cover (x <? hd 0 t) (look_of t) end.

Definition rises k := match k with Ordered | Rising => true | _ => false end.
Definition falls k := match k with Falling => true | _ => false end.
Definition in_order k := match k with Single | Ordered => true | _ => false end.
Definition when (b : bool) (n : nat) := if b then n else 0.

(** A peak is a card greater than both its neighbours, and a valley one less than both. *)
Definition peak s := match s with L => 9 | M => 5 | R => 0 end.
Definition valley s := match s with L => 2 | M => 6 | R => 8 end.

(** The turn, if any, that a stack's top card becomes when it is covered. *)
Definition turn s (less : bool) k := if less then when (falls k) (peak s) else when (rises k) (valley s).

Fixpoint turns s (l : list nat) : nat :=
  match l with [] => 0 | x :: t => turn s (x <? hd 0 t) (look_of t) + turns s t end.

(** The top cards by rank, 0 standing for an empty stack. *)
Definition shape a b c : nat * nat * nat :=
  let rank x y z := when (0 <? x) (1 + when ((0 <? y) && (y <? x)) 1 + when ((0 <? z) && (z <? x)) 1) in
  (rank a b c, rank b a c, rank c a b).

Definition bonus (tops : nat * nat * nat) (l m r : look) : nat :=
  let row base ordered l_up l_down m_up m_down r_up :=
    base + when (in_order l) ordered + when (rises l) l_up + when (falls l) l_down
    + when (rises m) m_up + when (falls m) m_down + when (rises r) r_up in
  match tops with
  | (1, 0, 0) => row 0 0 0 4 0 0 0
  | (0, 1, 0) => row 7 0 0 0 0 0 0
  | (0, 0, 1) => row 1 0 0 0 0 0 3
  | (1, 2, 0) => row 3 0 2 0 0 5 0
  | (2, 1, 0) => row 0 7 0 9 6 0 0
  | (1, 0, 2) => row 4 0 2 0 0 0 0
  | (2, 0, 1) => row 1 0 0 9 0 0 5
  | (0, 1, 2) => row 6 0 0 0 4 0 0
  | (0, 2, 1) => row 2 0 0 0 0 5 8
  | (1, 2, 3) => row 4 0 2 0 6 11 0
  | (1, 3, 2) => row 3 0 2 0 0 5 7
  | (2, 1, 3) => row 6 0 0 9 6 0 0
  | (2, 3, 1) => row 3 0 1 0 0 5 8
  | (3, 1, 2) => row 9 0 0 7 3 0 0
  | (3, 2, 1) => row 4 0 0 7 0 5 8
  | _ => 0
  end.

(** The way that cards are flowing: an order of the stacks, upstream first. *)
Inductive flow := RML | LMR | LRM.

Definition flow_of (tops : nat * nat * nat) (l r : look) : flow :=
  match tops with
  | (1, 2, 0) => LRM
  | (1, 3, 2) => if rises r then RML else LRM
  | (2, 3, 1) => if rises l then LMR else LRM
  | (0, 0, 1) | (1, 0, 2) | (2, 0, 1) | (0, 1, 2) | (1, 2, 3) | (2, 1, 3) => RML
  | _ => LMR
  end.

Definition height f s :=
  match f, s with
  | RML, R | LMR, L | LRM, L => 2
  | RML, M | LMR, M | LRM, R => 1
  | _, _ => 0
  end.

Definition tops '((l, m, r) : state) := shape (hd 0 l) (hd 0 m) (hd 0 r).
Definition extra '((l, m, r) as s : state) := bonus (tops s) (look_of l) (look_of m) (look_of r).
Definition all_turns '((l, m, r) : state) := turns L l + turns M m + turns R r.
Definition disorder s := all_turns s + extra s.
Definition flowing '((l, _, r) as s : state) := flow_of (tops s) (look_of l) (look_of r).
Definition head f '((l, m, r) : state) :=
  height f L * length l + height f M * length m + height f R * length r.

(** * One move *)

Definition top_turn s (l : list nat) := turn s (hd 0 l <? hd 0 (tl l)) (look_of (tl l)).
Definition same f g := match f, g with RML, RML | LMR, LMR | LRM, LRM => true | _, _ => false end.
Definition is_empty k := match k with Empty => true | _ => false end.
Definition finished '((l, m, r) : state) :=
  in_order (look_of l) && is_empty (look_of m) && is_empty (look_of r).

Definition improves '((from, to) : stack * stack) (s t : state) : bool :=
  let downstream :=
    same (flowing s) (flowing t) && (height (flowing s) to <? height (flowing s) from) in
  finished s || finished t ||
  (top_turn to (part t to) + extra t + when (negb downstream) 1
   <=? top_turn from (part s from) + extra s).

Lemma empty_look l : Forall (lt 0) l -> is_empty (look_of l) = negb (0 <? hd 0 l).
Proof. intros [|[|x] t P _]; try easy. simpl. now destruct (look_of t), (S x <? hd 0 t). Qed.

(** The two cards are different, unless neither is there. *)
Definition apart x y := x <> y \/ x = 0 /\ y = 0.

Lemma heads_apart u v w : NoDup (u ++ v ++ w) -> Forall (lt 0) (u ++ v ++ w) ->
  apart (hd 0 u) (hd 0 v) /\ apart (hd 0 u) (hd 0 w) /\ apart (hd 0 v) (hd 0 w).
Proof.
  assert (Two : forall u z v, NoDup (u ++ z ++ v) -> Forall (lt 0) u -> Forall (lt 0) v ->
                              apart (hd 0 u) (hd 0 v)).
  { intros u' z v' N Pu Pv. destruct Pu as [|x], Pv as [|y]; unfold apart; simpl; try lia.
    left. intros ->. apply NoDup_cons_iff in N as (Out & _). apply Out. rewrite !in_app_iff. simpl. auto. }
  rewrite !Forall_app. intros N (Pu & Pv & Pw).
  assert (Tail : NoDup (v ++ w)) by (clear -N; induction u; [easy|inversion N; auto]).
  repeat split; [|exact (Two _ _ _ N Pu Pw)|exact (Two _ [] _ Tail Pv Pw)].
  destruct Pv as [|y v Py Pv]; [destruct Pu; unfold apart; simpl; lia|].
  apply (Two u [] ((y :: v) ++ w) N Pu). now apply Forall_app; split; [constructor|].
Qed.

Lemma tops_apart n l m r : placement n (l, m, r) ->
  (apart (hd 0 l) (hd 0 m) /\ apart (hd 0 l) (hd 0 r) /\ apart (hd 0 m) (hd 0 r))
  /\ Forall (lt 0) l /\ Forall (lt 0) m /\ Forall (lt 0) r.
Proof.
  intros P. apply placement_facts in P as (N & P & _).
  split; [now apply heads_apart|now rewrite <- !Forall_app].
Qed.

(** With the order of the four cards in question fixed, tries every look of the three stacks. *)
Ltac check_cases l m r :=
  unfold improves, finished, extra, flowing, tops, top_turn, part, shape; cbn [hd tl look_of];
  generalize (empty_look l ltac:(assumption)), (empty_look m ltac:(assumption)),
    (empty_look r ltac:(assumption));
  generalize (look_of l), (look_of m), (look_of r);
  repeat match goal with
  | |- context [?x <? ?y] =>
      lazymatch x with height _ _ => fail | _ => idtac end;
      destruct (Nat.ltb_spec x y); try (exfalso; lia)
  end;
  intros [] [] [] ? ? ?; try discriminate; reflexivity.

Lemma local n s t : placement n s -> step s = Some t -> improves (choice s) s t = true.
Proof.
  intros P E. pose proof (move_keeps_cards _ _ _ _ E P) as Q. revert E.
  destruct s as [[l m] r]. unfold step.
  destruct (choice (l, m, r)) as [from to] eqn:D. revert D.
  apply tops_apart in P as (A & Pl & Pm & Pr). unfold apart in A.
  destruct from, to; try easy;
    [destruct l as [|x l] | destruct l as [|x l] | destruct m as [|x m] | destruct m as [|x m]
    | destruct r as [|x r] | destruct r as [|x r]]; try easy.
  all: intros D [= <-]; revert D; apply tops_apart in Q as (B & Ql & Qm & Qr); unfold apart in B.
  all: match goal with H : Forall _ (?x :: _) |- _ => pose proof (Forall_inv H) end.
  all: unfold_choice; cbn [hd] in *; repeat (compare_cards; cbn [andb negb]); try easy; intros _.
  all: check_cases l m r.
Qed.

Lemma has_move n s : 0 < n -> placement n s -> exists t, step s = Some t.
Proof.
  destruct s as [[l m] r]. intros Some_cards P.
  destruct (tops_apart _ _ _ _ P) as (_ & Pl & Pm & Pr). apply placement_facts in P as (_ & _ & P).
  unfold step. unfold_choice.
  destruct Pl, Pm, Pr; cbn [hd length] in *; try lia; repeat (compare_cards; cbn [andb negb]);
    simpl; eauto.
Qed.

Lemma move_changes from to s t f : move (from, to) s = Some t ->
  all_turns t + top_turn from (part s from) = all_turns s + top_turn to (part t to)
  /\ head f t + height f from = head f s + height f to.
Proof.
  destruct from, to, s as [[[|a l] [|b m]] [|c r]]; try easy; intros [= <-];
    unfold all_turns, top_turn, part, head; cbn [turns hd tl length]; lia.
Qed.

Lemma finished_is_goal n s : placement n s -> finished s = true -> s = goal n.
Proof.
  assert (Nil : forall l, is_empty (look_of l) = true -> l = []).
  { intros [|x l]; [easy|]. simpl. now destruct (look_of l), (x <? hd 0 l). }
  destruct s as [[l m] r]. intros P [[O ->%Nil]%andb_prop ->%Nil]%andb_prop.
  apply sorted_is_goal; [|easy]. clear P. induction l as [|x l IH]; [easy|]. simpl in O.
  destruct (is_empty (look_of l)) eqn:E; [rewrite (Nil _ E); auto|].
  destruct (Nat.ltb_spec x (hd 0 l)), (look_of l); try easy; constructor; auto; destruct l; auto.
Qed.

(** * The whole game *)

Definition value n s := disorder s * (2 * n + 1) + head (flowing s) s.

Lemma head_bound n f s : placement n s -> head f s <= 2 * n.
Proof. destruct s as [[l m] r]. intros (_ & _ & <-)%placement_facts. destruct f; simpl; lia. Qed.

Lemma disorder_bound n s : placement n s -> disorder s <= 9 * n + 24.
Proof.
  assert (Turns : forall k l, turns k l <= 9 * length l).
  { induction l as [|x l IH]; [easy|]. cbn [turns length].
    destruct k, (x <? hd 0 l), (look_of l); cbn [turn when falls rises peak valley]; lia. }
  assert (Bonus : forall t l m r, bonus t l m r <= 24).
  { intros [[[|[|[|[|]]]] [|[|[|[|]]]]] [|[|[|[|]]]]] l m r; try apply Nat.le_0_l;
      apply Nat.leb_le; now destruct l, m, r. }
  destruct s as [[l m] r]. intros (_ & _ & <-)%placement_facts. unfold disorder, all_turns, extra.
  generalize (Turns L l), (Turns M m), (Turns R r),
    (Bonus (tops (l, m, r)) (look_of l) (look_of m) (look_of r)). lia.
Qed.

Lemma value_falls n s : 0 < n -> placement n s ->
  s = goal n \/ exists t, step s = Some t /\ (t = goal n \/ value n t < value n s).
Proof.
  intros Some_cards P. destruct (has_move _ _ Some_cards P) as (t & E).
  pose proof (local _ _ _ P E) as I. pose proof (move_keeps_cards _ _ _ _ E P) as Q.
  pose proof E as Moved. unfold step in Moved. destruct (choice s) as [from to].
  apply (move_changes _ _ _ _ (flowing s)) in Moved as (Turned & Flowed).
  apply orb_prop in I as [[F|F]%orb_prop|I%Nat.leb_le]; [left; now apply finished_is_goal|..];
    right; exists t; (split; [easy|]); [left; now apply finished_is_goal|right].
  pose proof (head_bound _ (flowing t) _ Q). unfold value, disorder.
  destruct (same _ _ && _) eqn:Downstream; cbn [negb when] in I; [|nia].
  apply andb_prop in Downstream as (Same & Lower%Nat.ltb_lt).
  replace (flowing t) with (flowing s) by now destruct (flowing s), (flowing t). nia.
Qed.

Theorem fzy_wins n s : placement n s -> wins fzy n ((9 * n + 25) * (2 * n + 1)) s.
Proof.
  intros P. destruct (Nat.eq_0_gt_0_cases n) as [->|Some_cards].
  - destruct s as [[[] []] []]; apply placement_facts in P as (_ & _ & P); try (simpl in P; lia).
    now left.
  - apply (wins_by_measure _ (value n)); [intros; now apply value_falls|easy|].
    generalize (disorder_bound _ _ P), (head_bound _ (flowing s) _ P). unfold value. nia.
Qed.
