(** The labels that a refinement adds to the tags.

    Some consecutive cards are marked. They have the colours from 1, lower cards have colour 0, and
    higher cards the last colour. A card's label is its colour, the marks from it down, and the state
    of an automaton that has read its stack from the floor up. *)

From Coq Require Import Arith Bool Lia List NArith.
From Immobilizer Require Import Puzzle Basics Cycle Trie Search Shape Format Edge.
Import ListNotations.

Record label := { colour : nat; marked : N; reached : N }.

Definition label_eq_dec (x y : label) : {x = y} + {x <> y}.
Proof. decide equality; apply N.eq_dec || apply Nat.eq_dec. Defined.

Definition no_label := {| colour := 0; marked := 0; reached := 0 |}.
Definition disjoint x y := N.eqb (N.land x y) 0.

Definition is_least at_end := match at_end with Some Least => true | _ => false end.
Definition is_greatest at_end := match at_end with Some Greatest => true | _ => false end.

Section Labels.
  (** The marks lie at an end of the deck, or else start at any card. *)
  Variables (finer : tags) (at_end : option deck_end).
  Let m := marks finer.

  Definition is_valid :=
    let states := length (automaton finer) in
    let bound := N.of_nat states in
    (m <=? 4) && (m + 2 <? states) &&
    forallb (fun row => (length row =? 6 * (m + 2)) && forallb (fun s => N.ltb s bound) row)
        (automaton finer).

  Definition is_mark c := (0 <? c) && (c <=? m).
  Definition bit c := if is_mark c then N.shiftl 1 (N.of_nat (c - 1)) else 0%N.

  Definition colours :=
    filter (fun c => negb (is_least at_end && (c =? 0) || is_greatest at_end && (c =? S m)))
        (seq 0 (2 + m)).

  (** The label of a card of colour [c] that comes from stack [origin] onto the label [lower]. *)
  Definition next_label lower c (larger : bool) origin := {|
    colour := c;
    marked := N.lor (marked lower) (bit c);
    reached := nth (6 * c + (if larger then 3 else 0) + N.to_nat (stack_number origin))
                   (nth (N.to_nat (reached lower)) (automaton finer) []) 0%N
  |}.

  (** That label, unless no card can have it. *)
  Definition push lower c (larger : bool) origin :=
    if (if larger then colour lower <=? c else c <=? colour lower) && disjoint (marked lower) (bit c)
    then [next_label lower c larger origin] else [].

  Definition floor_label c below :=
    {| colour := c; marked := N.lor below (bit c); reached := N.of_nat (S c) |}.

  (** Any marks may lie under a floor. *)
  Definition floor_labels :=
    flat_map (fun c => map (fun below => floor_label c (N.of_nat below)) (seq 0 (2 ^ m))) colours.

  (** * The labels that each tag can have

      Each card above a floor was put there by a turn of the cycle. So it is enough to take labels
      that include those of the ground, and whatever the edges push onto any of them. *)

  Definition slot : Type := stack * N.
  Definition slot_key '((k, t) : slot) := key_of [stack_number k; t].
  Definition slot_at s x : slot := (stack_at (giver s) (taker s) x, code (get (shown s) x)).
  Definition is_larger s x := get (ranks s) x <? top (ranks s).

  Definition ground_labels s x :=
    if is_ground (get (shown s) x)
    then (if 0 <? get (ranks s) x then floor_labels else [no_label]) else [].

  Definition pushed_labels s lower :=
    flat_map (fun c => push lower c (is_larger s Onto) (giver s)) colours.

  Definition push_key k lower upper (larger : bool) origin :=
    key_of [stack_number k; code lower; code upper; N.b2n larger; stack_number origin].
  Definition push_key_of s :=
    push_key (taker s) (onto (shown s)) (pushed s) (is_larger s Onto) (giver s).

  (** A search for such labels. [is_closed] tests its answer. *)
  Definition search_labels (kinds : list sketch) : slot -> list label :=
    let distinct {A} (name : A -> key) l := snd (depth_first name (fun _ => []) l) in
    let onto_slot :=
      group (fun s => slot_key (slot_at s Onto)) (fun s => s) (distinct push_key_of kinds) in
    let shown_slots := distinct (fun '(s, x) => slot_key (slot_at s x)) (list_prod kinds places) in
    let starts := flat_map (fun '(s, x) => map (pair (slot_at s x)) (ground_labels s x)) shown_slots in
    let name '(here, l) := slot_key here ++ key_of [N.of_nat (colour l); marked l; reached l] in
    let next '(here, l) := flat_map (fun s => map (pair (taker s, code (pushed s))) (pushed_labels s l))
                                    (find_or [] (slot_key here) onto_slot) in
    let found := group (fun x => slot_key (fst x)) snd (snd (depth_first name next starts)) in
    fun here => find_or [] (slot_key here) found.

  Fixpoint is_among x (l : list label) :=
    match l with
    | [] => false
    | y :: l =>
        if N.eqb (reached x) (reached y)
        then (if label_eq_dec x y then true else is_among x l) else is_among x l
    end.

  Lemma all_among some l : forallb (fun x => is_among x l) some = true -> incl some l.
  Proof.
    rewrite forallb_forall. intros All x I%All. clear All. induction l as [|y l IH]; [easy|].
    simpl in *.
    destruct N.eqb; [destruct label_eq_dec|]; auto.
  Qed.

  Definition is_closed (labels : slot -> list label) s :=
    let include some here := let l := labels here in forallb (fun x => is_among x l) some in
    forallb (fun x => include (ground_labels s x) (slot_at s x)) places &&
    include (flat_map (pushed_labels s) (labels (slot_at s Onto))) (taker s, code (pushed s)).

  (** * The labels on a cycle *)

  Context {p n} (C : cycle p n).

  (** The card with the last mark. In a small deck, some marks fall outside it. *)
  Variable last : nat.

  Definition marks_are_placed :=
    match at_end with
    | Some Least => last = m
    | Some Greatest => last = n
    | None => m <= last < n + m
    end.

  Definition colour_of y := if y =? 0 then 0 else min (S m) (y + m - last).

  Lemma colour_spec y : y = 0 /\ colour_of y = 0 \/ 0 < y /\ colour_of y = min (S m) (y + m - last).
  Proof. unfold colour_of. destruct (Nat.eqb_spec y 0); lia. Qed.

  Lemma colour_order x y : x <= y -> colour_of x <= colour_of y.
  Proof. generalize (colour_spec x), (colour_spec y). lia. Qed.

  Lemma is_mark_spec c : is_mark c = true <-> 0 < c <= m.
  Proof. unfold is_mark. now rewrite andb_true_iff, Nat.ltb_lt, Nat.leb_le. Qed.

  Definition marks_of (l : list nat) :=
    fold_right (fun y below => N.lor below (bit (colour_of y))) 0%N l.

  Lemma marks_spec l i : N.testbit (marks_of l) i = true <->
    exists y, In y l /\ 0 < colour_of y <= m /\ i = N.of_nat (colour_of y - 1).
  Proof.
    induction l as [|x l IH]; [split; [easy|now intros (y & [] & _)]|]. cbn [marks_of fold_right In].
    rewrite N.lor_spec, orb_true_iff, IH. clear IH.
    assert (N.testbit (bit (colour_of x)) i = true <->
            0 < colour_of x <= m /\ i = N.of_nat (colour_of x - 1)) as ->.
    { rewrite <- is_mark_spec. unfold bit. destruct is_mark; [|now rewrite N.bits_0].
      rewrite N.shiftl_1_l, N.pow2_bits_eqb, N.eqb_eq. split; [|intros []]; auto. }
    split; [intros [(y & I & H)|H]|intros (y & [->|I] & H)]; eauto.
  Qed.

  Lemma marks_disjoint u v :
    (forall y, In y u -> ~ In y v) -> disjoint (marks_of u) (marks_of v) = true.
  Proof.
    intros Apart. apply N.eqb_eq, N.bits_inj_0. intros i. rewrite N.land_spec. apply not_true_is_false.
    intros ((x & I & X)%marks_spec & (y & J & Y)%marks_spec)%andb_prop. apply (Apart x I).
    replace x with y; [easy|]. generalize (colour_spec x), (colour_spec y). lia.
  Qed.

  Lemma marks_small l : N.to_nat (marks_of l) < 2 ^ m.
  Proof.
    enough (marks_of l < 2 ^ N.of_nat m)%N as Lt
      by (change 2%N with (N.of_nat 2) in Lt; rewrite <- Nat2N.inj_pow in Lt; lia).
    apply N.div_small_iff; [now apply N.pow_nonzero|]. apply N.bits_inj_0. intros i.
    rewrite N.div_pow2_bits. apply not_true_is_false. intros (y & _ & Y)%marks_spec. lia.
  Qed.

  Fixpoint label_of k (l : pile) :=
    match l with
    | [] => no_label
    | (y, origin) :: rest =>
        if depth C k <=? length rest
        then next_label (label_of k rest) (colour_of y) (head rest <? y) origin
        else floor_label (colour_of y) (marks_of (cards rest))
    end.

  Lemma label_colour k l : colour (label_of k l) = colour_of (head l).
  Proof. destruct l as [|[]]; [easy|]. simpl. now destruct (_ <=? _). Qed.

  Lemma label_marks k l : marked (label_of k l) = marks_of (cards l).
  Proof. induction l as [|[] l IH]; [easy|]. simpl. destruct (_ <=? _); simpl; congruence. Qed.

  Definition label_at t x := label_of (stack_at (from t) (to t) x) (pile_at t x).

  Lemma top_card t : C t -> card_at t Top = head (part (target t) (to t)) /\ 0 < card_at t Top <= n.
  Proof.
    intros Turn. destruct (turn_legal _ _ Turn) as (_ & x & o & Pop & -> & _).
    generalize (card_at_range C t Top Turn). unfold card_at, pile_at, stack_at. rewrite Pop.
    now intros [[]|[]].
  Qed.

  Lemma label_pushed t : C t ->
    push (label_at t Onto) (colour_of (card_at t Top)) (card_at t Onto <? card_at t Top) (from t)
    = [label_of (to t) (part (target t) (to t))].
  Proof.
    intros Turn. destruct (top_card _ Turn) as (-> & _), (turn_legal _ _ Turn)
      as (_ & x & o & _ & Push & _).
    destruct (seen_cards _ _ _ (seen_target C t (to t) Turn)) as (Distinct & _). rewrite Push in *.
    unfold push, label_at, card_at, pile_at, stack_at. change (head (_ :: _)) with x. cbn [label_of].
    rewrite (proj2 (Nat.leb_le (depth _ _) _)) by now apply depth_least.
    rewrite label_colour, label_marks. change (bit (colour_of x)) with (marks_of [x]).
    rewrite marks_disjoint by (intros y I [<-|[]]; now inversion Distinct).
    destruct (Nat.ltb_spec (head (part (source t) (to t))) x);
      now rewrite (proj2 (Nat.leb_le _ _)) by (apply colour_order; lia).
  Qed.

  Hypothesis Placed : marks_are_placed.

  Lemma in_colours y : 0 < y <= n -> In (colour_of y) colours.
  Proof.
    intros Range. apply filter_In. pose proof (colour_spec y). split; [apply in_seq; lia|].
    red in Placed. destruct at_end as [[]|]; cbn [is_least is_greatest andb orb]; [..|easy];
      rewrite ?orb_false_r; apply negb_true_iff, Nat.eqb_neq; lia.
  Qed.

  Theorem closed_labels T labels : grounded C T ->
    (forall t, C t -> is_closed labels (sketch_of T t) = true) ->
    forall k l, seen C k l -> In (label_of k l) (labels (k, code (T k l))).
  Proof.
    intros Grounded Closed. apply built_up.
    - intros t k Turn Ground. destruct (andb_prop _ _ (Closed _ Turn)) as (Grounds & _).
      assert (exists x, x <> Under /\ k = stack_at (from t) (to t) x) as (x & X & ->).
      { destruct (three_stacks _ _ (proj1 (turn_legal _ _ Turn))) as (_ & _ & Three).
        destruct (Three k) as [|[|]]; [now exists Top|now exists Onto|now exists Alone]. }
      replace (part _ _) with (pile_at t x) in * by now destruct x.
      rewrite forallb_forall in Grounds. specialize (Grounds x (in_places x)).
      apply all_among in Grounds.
      unfold slot_at, ground_labels in Grounds. cbn [sketch_of shown ranks giver taker] in Grounds.
      rewrite !get_tabulate, Grounded, rank_at_positive in Grounds by easy. apply Grounds.
      destruct (card_at_range C t x Turn) as [(-> & ->)|(Some_card & Range)]; [now left|].
      rewrite (proj2 (Nat.ltb_lt _ _)) by easy. unfold card_at in Range.
      destruct (pile_at t x) as [|[y o] rest]; [easy|]. cbn [label_of]. rewrite <- Ground.
      rewrite (proj2 (Nat.leb_gt _ _)) by auto. apply in_flat_map. exists (colour_of y).
      split; [now apply in_colours|]. apply in_map_iff. exists (N.to_nat (marks_of (cards rest))).
      rewrite N2Nat.id. split; [easy|]. apply in_seq. split; [lia|apply marks_small].
    - intros t Turn Lower. destruct (andb_prop _ _ (Closed _ Turn)) as (_ & Pushes%all_among).
      apply Pushes, in_flat_map. exists (label_at t Onto). split; [exact Lower|].
      apply in_flat_map. exists (colour_of (card_at t Top)). split; [now apply in_colours, top_card|].
      change (is_larger _ _) with (rank_at t Onto <? rank_at t Top). cbn [sketch_of giver].
      rewrite rank_at_less, label_pushed by easy. now left.
  Qed.
End Labels.
