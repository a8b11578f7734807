(** fzy's policy wins for every number of cards, within 2 (n + 12)^2 moves.

    Each move lowers the state's [head], or lowers its [disorder] by enough to pay for the rise in
    head. Both depend on the stacks only through the [kind] of each card and the stacks' [look], so
    the claim comes down to finitely many cases, which [local] checks one by one. *)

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

(** A peak is a card greater than both its neighbours, and a valley one less than both. Those are
    the turns. Any other card is straight: the last, or less or greater than the one under it. *)
Inductive kind := Last | Less | Greater | Peak | Valley.

(** A new top card counts as the turn, if any, that it makes of the card that it covers. *)
Definition kind_of (less : bool) (k : look) : kind :=
  match k, less with
  | Empty, _ => Last
  | Falling, true => Peak
  | (Ordered | Rising), false => Valley
  | _, true => Less
  | _, false => Greater
  end.

(** The sum of a weight over the cards of a stack, and of a state. *)
Fixpoint tally (w : kind -> nat) (l : list nat) : nat :=
  match l with [] => 0 | x :: t => w (kind_of (x <? hd 0 t) (look_of t)) + tally w t end.
Definition total w '((l, m, r) : state) := tally (w L) l + tally (w M) m + tally (w R) r.

Definition turn s k :=
  match s, k with L, Peak => 8 | M, Peak => 5 | M, Valley => 3 | R, Valley => 7 | _, _ => 0 end.
Definition straight (_ : stack) k := match k with Peak | Valley => 0 | _ => 1 end.

(** The top cards by rank, 0 standing for an empty stack. *)
Definition shape a b c : nat * nat * nat :=
  let rank x y z := when (0 <? x) (1 + when ((0 <? y) && (y <? x)) 1 + when ((0 <? z) && (z <? x)) 1) in
  (rank a b c, rank b a c, rank c a b).

Definition bonus (tops : nat * nat * nat) (l m r : look) : nat :=
  let row base ordered l_down m_up m_down r_up :=
    base + when (in_order l) ordered + when (falls l) l_down
    + when (rises m) m_up + when (falls m) m_down + when (rises r) r_up in
  match tops with
  | (1, 0, 0) => row 0 0 3 0 0 0
  | (0, 1, 0) => row 7 0 0 0 0 0
  | (0, 0, 1) => row 2 0 0 0 0 4
  | (1, 2, 0) => row 3 0 0 0 5 0
  | (2, 1, 0) => row 0 7 8 5 0 0
  | (1, 0, 2) => row 3 0 0 0 0 0
  | (2, 0, 1) => row 0 0 8 0 0 4
  | (0, 1, 2) => row 7 0 0 3 0 0
  | (0, 2, 1) => row 3 0 0 0 5 7
  | (1, 2, 3) => row 3 0 0 4 9 0
  | (1, 3, 2) => row 3 0 0 0 5 4
  | (2, 1, 3) => row 4 0 8 3 0 0
  | (2, 3, 1) => row 3 0 0 0 5 7
  | (3, 1, 2) => row 7 0 8 3 0 0
  | (3, 2, 1) => row 3 0 8 0 5 7
  | _ => 0
  end.

(** The way that cards are flowing: how far it lifts the straight cards of two stacks. *)
Record flow := Flow { lift_m : nat; lift_r : nat; offset : nat }.

Definition flow_of (tops : nat * nat * nat) (l m r : look) : flow :=
  match tops with
  | (1, 0, 0) => Flow 0 2 2
  | (0, 1, 0) => Flow 0 1 1
  | (0, 0, 1) | (0, 1, 2) => Flow 0 1 0
  | (1, 2, 0) => Flow 0 2 4
  | (2, 1, 0) => Flow 0 2 3
  | (1, 0, 2) => Flow 3 4 3
  | (2, 0, 1) => Flow 2 3 3
  | (0, 2, 1) => Flow 0 0 0
  | (1, 2, 3) => Flow 3 4 (if falls m then 0 else 4)
  | (1, 3, 2) => if rises r then Flow 3 4 (if falls m then 1 else 4) else Flow 0 2 4
  | (2, 1, 3) => Flow 3 4 (if rises m then 3 else 0)
  | (2, 3, 1) => if falls l then (if rises r then Flow 0 1 1 else Flow 0 2 3) else Flow 0 0 2
  | (3, 1, 2) => Flow 1 0 (if falls r then 7 else 3)
  | _ => Flow 0 0 2
  end.

Definition height f s k :=
  match s, k with
  | L, Last => 0        | L, Less => 2            | L, Greater => 3            | L, Peak => 2 | L, Valley => 3
  | M, Last => lift_m f | M, Less => 1 + lift_m f | M, Greater => 1 + lift_m f | M, Peak => 1 | M, Valley => 7
  | R, Last => lift_r f | R, Less => 1 + lift_r f | R, Greater => lift_r f     | R, Peak => 5 | R, Valley => 0
  end.

Definition tops '((l, m, r) : state) := shape (hd 0 l) (hd 0 m) (hd 0 r).
Definition extra '((l, m, r) as s : state) := bonus (tops s) (look_of l) (look_of m) (look_of r).
Definition disorder s := total turn s + extra s.
Definition flowing '((l, m, r) as s : state) := flow_of (tops s) (look_of l) (look_of m) (look_of r).
Definition head s := total (height (flowing s)) s + offset (flowing s).

(** * One move *)

Definition top_kind (l : list nat) := kind_of (hd 0 l <? hd 0 (tl l)) (look_of (tl l)).
Definition is_empty k := match k with Empty => true | _ => false end.
Definition finished '((l, m, r) : state) :=
  in_order (look_of l) && is_empty (look_of m) && is_empty (look_of r).

(** The disorder falls by some [drop], perhaps 0, and no lift grows by more. Apart from that growth,
    the head rises by less than 4 times the drop. *)
Definition improves '((from, to) : stack * stack) (s t : state) : bool :=
  let (taken, laid) := (top_kind (part s from), top_kind (part t to)) in
  let (before, after) := (turn from taken + extra s, turn to laid + extra t) in
  let (f, g) := (flowing s, flowing t) in
  let drop := before - after in
  finished s || finished t ||
  (after <=? before) && (lift_m g <=? lift_m f + drop) && (lift_r g <=? lift_r f + drop)
  && (1 + height g to laid + offset g <=? height g from taken + offset f + 4 * drop).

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
  unfold improves, finished, extra, flowing, tops, top_kind, part, shape; cbn [hd tl look_of];
  generalize (empty_look l ltac:(assumption)), (empty_look m ltac:(assumption)),
    (empty_look r ltac:(assumption));
  generalize (look_of l), (look_of m), (look_of r);
  repeat compare_cards;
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

Lemma move_changes from to s t : move (from, to) s = Some t ->
  forall w, total w t + w from (top_kind (part s from)) = total w s + w to (top_kind (part t to)).
Proof.
  destruct from, to, s as [[[|a l] [|b m]] [|c r]]; try easy; intros [= <-] w;
    unfold total, top_kind, part; cbn [tally hd tl]; lia.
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

Lemma total_bound w w' w'' a s : (forall p k, w p k <= w' p k + a * w'' p k) ->
  total w s <= total w' s + a * total w'' s.
Proof.
  intros Each. destruct s as [[l m] r].
  assert (Stack : forall p l, tally (w p) l <= tally (w' p) l + a * tally (w'' p) l).
  { intros p u. induction u as [|x u IH]; cbn [tally]; [lia|].
    specialize (Each p (kind_of (x <? hd 0 u) (look_of u))). lia. }
  generalize (Stack L l), (Stack M m), (Stack R r). unfold total. lia.
Qed.

Lemma head_bound n s : placement n s -> head s <= 7 * n + 7.
Proof.
  assert (Flows : forall t l m r, let f := flow_of t l m r in lift_m f <= 4 /\ lift_r f <= 4 /\ offset f <= 7).
  { intros [[[|[|[|[|]]]] [|[|[|[|]]]]] [|[|[|[|]]]]] l m r; unfold flow_of;
      destruct (falls l), (rises m), (falls m), (rises r), (falls r); cbn; lia. }
  destruct s as [[l m] r]. intros (_ & _ & <-)%placement_facts. unfold head, total, flowing.
  specialize (Flows (tops (l, m, r)) (look_of l) (look_of m) (look_of r)).
  set (f := flow_of _ _ _ _) in *. cbv zeta in Flows.
  assert (Stack : forall p u, tally (height f p) u <= 7 * length u).
  { induction u as [|x u IH]; [easy|]. cbn [tally length]. destruct p, kind_of; cbn [height]; lia. }
  generalize (Stack L l), (Stack M m), (Stack R r). lia.
Qed.

(** Peaks and valleys alternate, and one of each weighs at most 8. So a turn weighs 4 on average,
    and the greater the disorder, the fewer cards are straight. *)
Lemma disorder_bound n s : placement n s -> disorder s + 4 * total straight s <= 4 * n + 25.
Proof.
  pose (next p k := match k with Falling => turn p Peak | Ordered | Rising => turn p Valley | _ => 8 end).
  assert (Turns : forall p l,
    2 * tally (turn p) l + next p (look_of l) + 8 * tally (straight p) l <= 8 * length l + 8).
  { induction l as [|x l IH]; [easy|]. cbn [tally length look_of].
    destruct p, (x <? hd 0 l), (look_of l); cbn [next cover kind_of turn straight] in *; lia. }
  assert (Bonus : forall t l m r, 2 * bonus t l m r <= 26 + next L l + next M m + next R r).
  { intros [[[|[|[|[|]]]] [|[|[|[|]]]]] [|[|[|[|]]]]] l m r; try apply Nat.le_0_l;
      apply Nat.leb_le; now destruct l, m, r. }
  destruct s as [[l m] r]. intros (_ & _ & <-)%placement_facts. unfold disorder, total, extra.
  generalize (Turns L l), (Turns M m), (Turns R r),
    (Bonus (tops (l, m, r)) (look_of l) (look_of m) (look_of r)). lia.
Qed.

(** A drop of 1 must pay for lifting every straight card, and 4 more. At disorder [d] that is at
    most [(4 * n + 41 - d) / 4], and [budget] is the integral of this from 0 to [d]. *)
Definition budget n d := d * (2 * (4 * n + 41) - d) / 8.
Definition value n s := budget n (disorder s) + head s.

Lemma budget_pays n d drop straights : d + drop + 4 * straights <= 4 * n + 25 ->
  budget n d + drop * (straights + 4) <= budget n (d + drop).
Proof.
  intros (spare & Room)%Nat.le_exists_sub. unfold budget. rewrite <- Nat.div_add by easy.
  apply Nat.div_le_mono; [easy|]. set (rest := 2 * (4 * n + 41) - (d + drop)).
  replace (2 * (4 * n + 41) - d) with (rest + drop) by lia.
  replace rest with (d + drop + 8 * straights + 32 + 2 * spare) by lia. lia.
Qed.

Lemma budget_bound n d : budget n d <= 2 * n * n + 41 * n + 211.
Proof.
  apply Nat.div_le_upper_bound; [easy|].
  destruct (Nat.le_ge_cases d (4 * n + 41)) as [(e & E & _)%Nat.le_exists_sub|(e & E & _)%Nat.le_exists_sub]; nia.
Qed.

Lemma value_falls n s : 0 < n -> placement n s ->
  s = goal n \/ exists t, step s = Some t /\ (t = goal n \/ value n t < value n s).
Proof.
  intros Some_cards P. destruct (has_move _ _ Some_cards P) as (t & E).
  pose proof (local _ _ _ P E) as I. pose proof (move_keeps_cards _ _ _ _ E P) as Q.
  pose proof E as Moved. unfold step in Moved. destruct (choice s) as [from to].
  pose proof (move_changes _ _ _ _ Moved turn) as Turned.
  pose proof (move_changes _ _ _ _ Moved (height (flowing t))) as Flowed.
  apply orb_prop in I as [[F|F]%orb_prop|I]; [left; now apply finished_is_goal|..];
    right; exists t; (split; [easy|]); [left; now apply finished_is_goal|right].
  rewrite !andb_true_iff, !Nat.leb_le in I. set (drop := _ - _) in I.
  assert (Drops : disorder s = disorder t + drop) by (unfold disorder; lia).
  assert (Lifts : total (height (flowing t)) s <= total (height (flowing s)) s + drop * total straight s).
  { apply total_bound. intros [] []; cbn [height straight]; lia. }
  pose proof (disorder_bound _ _ P) as Room. rewrite Drops in Room. apply budget_pays in Room.
  unfold value, head. rewrite Drops. lia.
Qed.

Theorem fzy_wins n s : placement n s -> wins fzy n (2 * (n + 12) * (n + 12)) s.
Proof.
  intros P. destruct (Nat.eq_0_gt_0_cases n) as [->|Some_cards].
  - destruct s as [[[] []] []]; apply placement_facts in P as (_ & _ & P); try (simpl in P; lia).
    now left.
  - apply (wins_by_measure _ (value n)); [intros; now apply value_falls|easy|].
    generalize (budget_bound n (disorder s)), (head_bound _ _ P). unfold value. lia.
Qed.
