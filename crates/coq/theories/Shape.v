(** The order of the visible cards, and the gaps between them.

    The tops cut the deck into gaps: under the lowest, between neighbours, and over the highest.
    A region fixes the size of each gap, or bounds it from below. *)

From Coq Require Import Arith Bool Lia List.
From Immobilizer Require Import Puzzle Basics.
Import ListNotations.

(** * Ranks *)

(** The rank of [x] among [cards], from 1. Card 0 is no card, and has rank 0. *)
Definition rank (cards : list nat) x := length (filter (fun y => (0 <? y) && (y <=? x)) cards).

Lemma rank_zero cards : rank cards 0 = 0.
Proof. induction cards as [|[|]]; auto. Qed.

Lemma rank_order cards x y : In y (0 :: cards) -> (rank cards y <=? rank cards x) = (y <=? x).
Proof.
  assert (Both : forall x y, x <= y -> rank cards x <= rank cards y /\
                               (x < y -> In y cards -> rank cards x < rank cards y)).
  { clear. intros x y Le. unfold rank. induction cards as [|z l (IH & Strict)]; [easy|].
    cbn [filter In]. destruct (Nat.ltb_spec 0 z), (Nat.leb_spec z x), (Nat.leb_spec z y); simpl;
      (split; [lia|intros Lt [->|I%(Strict Lt)]; lia]). }
  intros [<-|I]; [now rewrite rank_zero|]. destruct (Nat.leb_spec y x).
  - now apply Nat.leb_le, Both.
  - apply Nat.leb_gt, Both; auto with arith.
Qed.

Lemma rank_less cards x y : In y (0 :: cards) -> (rank cards x <? rank cards y) = (x <? y).
Proof. intros I. now rewrite !Nat.ltb_antisym, rank_order. Qed.

Lemma rank_positive cards y : In y (0 :: cards) -> (0 <? rank cards y) = (0 <? y).
Proof. intros I. now rewrite <- (rank_less cards 0 y), rank_zero. Qed.

(** Ranks serve as well as the cards for ranking some of them again. *)
Lemma rank_again cards some x : incl some cards ->
  rank (map (rank cards) some) (rank cards x) = rank some x.
Proof.
  induction some as [|y l IH]; [easy|]. intros (I & Rest%IH)%incl_cons_inv.
  unfold rank at 1 4. cbn [map filter]. rewrite rank_positive, rank_order by now right.
  destruct (_ && _); simpl; auto.
Qed.

(** * Shapes *)

Definition triple : Type := nat * nat * nat.
Definition listed '((a, b, c) : triple) := [a; b; c].
Definition shape_of (tops : triple) : triple := each (rank (listed tops)) tops.

Definition shapes : list triple :=
  [(1, 0, 0); (0, 1, 0); (0, 0, 1); (1, 2, 0); (2, 1, 0); (1, 0, 2); (2, 0, 1); (0, 1, 2); (0, 2, 1);
   (1, 2, 3); (1, 3, 2); (2, 1, 3); (2, 3, 1); (3, 1, 2); (3, 2, 1)].

Definition count '((a, b, c) : triple) := max a (max b c).

Lemma occupied tops k : (0 <? part (shape_of tops) k) = (0 <? part tops k).
Proof.
  unfold shape_of. rewrite part_each. apply rank_positive. destruct tops as [[]], k; simpl; auto.
Qed.

Lemma shape_again cards tops : incl (listed tops) cards ->
  shape_of (each (rank cards) tops) = shape_of tops.
Proof.
  destruct tops as [[a b] c]. intros I. unfold shape_of. cbn [each listed] in *.
  now rewrite <- !(rank_again cards [a; b; c]).
Qed.

(** What belongs to the top of rank [i], or to the places just under and just over the deck. *)
Definition by_rank {A} '((a, b, c) : triple) (under : A) '((x, y, z) : A * A * A) (over : A) i :=
  if i =? 0 then under else if i =? a then x else if i =? b then y else if i =? c then z else over.

(** The tops in rising order, between 0 and n + 1. *)
Definition level n tops := by_rank (shape_of tops) 0 tops (S n).

Definition apart x y := x <> y \/ x = 0 /\ y = 0.

Definition is_view n '((a, b, c) : triple) :=
  a <= n /\ b <= n /\ c <= n /\ apart a b /\ apart a c /\ apart b c /\ 0 < a + b + c.

Lemma placement_view n s : placement n s -> s <> goal n -> is_view n (each (hd 0) s).
Proof.
  intros P G. destruct (placed_once _ _ P) as (_ & Once).
  assert (Top : forall k, part s k = [] /\ hd 0 (part s k) = 0 \/
                          In (hd 0 (part s k)) (part s k) /\ 0 < hd 0 (part s k) <= n).
  { intros k. destruct (part s k) as [|x l] eqn:E; [now left|right]. split; [now left|].
    apply (placed_cards _ _ _ P). exists k. rewrite E. now left. }
  assert (Apart : forall j k, j <> k -> apart (hd 0 (part s j)) (hd 0 (part s k))).
  { intros j k Two. destruct (Top j) as [[]|[I]], (Top k) as [[]|[J]]; try (red; lia).
    left. intros E. rewrite E in I. eauto. }
  destruct s as [[l m] r]. generalize (Top L), (Top M), (Top R). cbn [part each]. intros Tl Tm Tr.
  repeat split; try (now apply (Apart L M) || now apply (Apart L R) || now apply (Apart M R));
    destruct Tl as [[]|[]], Tm as [[]|[]], Tr as [[]|[]]; try lia.
  subst. apply placement_facts in P as (_ & _ & <-). easy.
Qed.

(** Settles every rank in the goal, in each order of the cards that the hypotheses allow. *)
Ltac each_order :=
  unfold is_view, apart, level, shape_of, rank in *; cbn [each listed filter];
  repeat match goal with
  | |- context [0 <? ?x] => is_var x; destruct (Nat.ltb_spec 0 x); try (exfalso; lia); cbn [andb]
  | |- context [?x <=? ?y] => is_var x; is_var y; destruct (Nat.leb_spec x y); try (exfalso; lia)
  end.

Lemma view_levels n tops : is_view n tops ->
  In (shape_of tops) shapes /\
  level n tops (S (count (shape_of tops))) = S n /\
  (forall k, level n tops (part (shape_of tops) k) = part tops k) /\
  forall i, i <= count (shape_of tops) -> level n tops i < level n tops (S i).
Proof.
  destruct tops as [[a b] c]. intros V. each_order.
  all: split; [simpl; auto 16|split; [reflexivity|split; [intros []|intros [|[|[|[|]]]]]]]; simpl; lia.
Qed.

Lemma hidden_level n tops x : is_view n tops -> 0 < x <= n -> (forall k, part tops k <> x) ->
  level n tops (rank (listed tops) x) < x < level n tops (S (rank (listed tops) x)) /\
  rank (listed tops) x <= count (shape_of tops).
Proof.
  destruct tops as [[a b] c]. intros V X H. generalize (H L), (H M), (H R). clear H.
  cbn [part]. intros. each_order; simpl; lia.
Qed.

(** * Regions *)

Inductive gap := Exactly (size : nat) | AtLeast (size : nat).
Definition region := list gap.

Definition between g low high :=
  match g with Exactly size => high = S (low + size) | AtLeast size => low + size < high end.

(** The gaps are those between [f i], [f (i + 1)] and so on. *)
Fixpoint spans (f : nat -> nat) i (gaps : region) :=
  match gaps with [] => True | g :: rest => between g (f i) (f (S i)) /\ spans f (S i) rest end.

Definition within n tops (gaps : region) :=
  length gaps = S (count (shape_of tops)) /\ spans (level n tops) 0 gaps.

Fixpoint sizings (caps : list nat) : list region :=
  match caps with
  | [] => [[]]
  | cap :: caps =>
      flat_map (fun g => map (cons g) (sizings caps)) (AtLeast cap :: map Exactly (seq 0 cap))
  end.

(** Every way to size the gaps of a shape, counting each as far as its cap. *)
Definition regions_of '((low, inner, high) : triple) shape :=
  sizings (low :: repeat inner (count shape - 1) ++ [high]).

Lemma some_sizing f : forall caps i, (forall j, i <= j < i + length caps -> f j < f (S j)) ->
  exists gaps, In gaps (sizings caps) /\ length gaps = length caps /\ spans f i gaps.
Proof.
  induction caps as [|cap caps IH]; intros i Rises; [exists []; simpl; auto|]. cbn [length] in Rises.
  destruct (IH (S i)) as (gaps & I & Size & Spans); [intros; apply Rises; lia|].
  assert (exists g, In g (AtLeast cap :: map Exactly (seq 0 cap)) /\ between g (f i) (f (S i)))
    as (g & J & B).
  { specialize (Rises i). destruct (lt_dec (f i + cap) (f (S i))); [exists (AtLeast cap); simpl; auto|].
    exists (Exactly (f (S i) - S (f i))). split; [right; apply in_map, in_seq|simpl]; lia. }
  exists (g :: gaps). split; [apply in_flat_map; exists g; auto using in_map|simpl; auto].
Qed.

Lemma some_region caps n tops : is_view n tops ->
  exists gaps, In gaps (regions_of caps (shape_of tops)) /\ within n tops gaps.
Proof.
  intros (I & _ & _ & Rises)%view_levels. destruct caps as [[low inner] high].
  unfold regions_of, within. set (caps := low :: _).
  assert (Size : length caps = S (count (shape_of tops))).
  { subst caps. repeat destruct I as [<-|I]; easy. }
  rewrite <- Size. apply some_sizing. intros. apply Rises. lia.
Qed.

Lemma spans_nth f g : forall gaps i j, spans f i gaps -> j < length gaps ->
  between (nth j gaps g) (f (i + j)) (f (S (i + j))).
Proof.
  induction gaps as [|h gaps IH]; intros i j; [easy|]. intros (B & Rest) Lt. destruct j as [|j].
  - now rewrite Nat.add_0_r.
  - rewrite <- Nat.add_succ_comm. apply IH; [easy|now apply Nat.succ_lt_mono].
Qed.
