(** Makes a graph finer, by adding a label to each tag.

    Each edge gives a finer one for each way to label its cards that passes some tests. The labels
    that a turn of a cycle really has pass them all, so the finer edges cover the cycle too. *)

From Coq Require Import Arith Bool Lia List NArith.
From Immobilizer Require Import Puzzle Basics Cycle Trie Shape Format Edge Labels.
Import ListNotations.

Section Refine.
  Variables (finer : tags) (at_end : option deck_end).
  Let m := marks finer.

  (** The number of labels, which is the base of the digit that they add to a tag. *)
  Definition base := N.shiftl (N.of_nat (length (automaton finer)) * N.of_nat (m + 2)) (N.of_nat m).

  Definition append (base : N) t l := {|
    code := let digit := (N.shiftl (reached l) (N.of_nat m) + marked l)%N in
            (base * code t + (N.of_nat (m + 2) * digit + N.of_nat (colour l)))%N;
    is_ground := is_ground t
  |}.

  (** * Tests of the colours *)

  (** Pairs of places whose first card is the lower. *)
  Definition rising_pairs (r : four nat) :=
    filter (fun '(x, y) => (0 <? get r x) && (get r x <? get r y)) (list_prod places places).

  (** A mark lies in the deck if it is the one that places the others, or a card shows beyond it. *)
  Definition must_exist (r c : four nat) mark :=
    if is_greatest at_end
    then (mark =? m) || existsb (fun x => (0 <? get r x) && (get c x <=? mark)) places
    else (mark =? 1) || existsb (fun x => (0 <? get r x) && (mark <=? get c x)) places.

  Definition has_its_marks r c present :=
    forallb (fun i => if N.testbit present (N.of_nat i) then true else negb (must_exist r c (S i)))
        (seq 0 m).

  (** A colour, and whether it tells exactly how far the card is from the marks. An end of the deck
      tells nothing unless the marks are pinned to it. *)
  Definition bearing : Type := option (nat * bool).

  (** Whether a gap has room for the marks between two cards, and for no more if both are exact. *)
  Definition fits g (low high : bearing) :=
    match low, high with
    | Some (low, low_is_exact), Some (high, high_is_exact) =>
        let marks_between := high - S low in
        match g, low_is_exact && high_is_exact with
        | Exactly size, true => size =? marks_between
        | Exactly size, false => marks_between <=? size
        | AtLeast size, true => size <=? marks_between
        | AtLeast _, false => true
        end
    | _, _ => true
    end.

  Fixpoint all_fit (gaps : region) (bearings : list bearing) :=
    match gaps, bearings with
    | g :: gaps, low :: (high :: _) as rest => if fits g low high then all_fit gaps rest else false
    | _, _ => true
    end.

  Definition bearing_at shape (colours : triple) : nat -> bearing :=
    by_rank shape (if is_least at_end then Some (0, true) else None)
            (each (fun c => Some (c, is_mark finer c)) colours)
            (if is_greatest at_end then Some (S m, true) else None).

  Definition fitting shape colours (allowed : list region) :=
    let bearings := map (bearing_at shape colours) (seq 0 5) in
    filter (fun gaps => all_fit gaps bearings) allowed.

  (** * The finer edges *)

  (** Gives the note of a finer edge from the colours of its cards, or leaves the edge out. *)
  Variable annotate : edge -> four nat -> option note.

  (** The labels of the card uncovered and of the card moved, given the set of the edges' [pushes]. *)
  Definition popped_labels (labels : slot -> list label) (pushes : trie unit) s :=
    let larger := is_larger s Under in
    let came_from o := has (push_key (giver s) (under (shown s)) (top (shown s)) larger o) pushes in
    let ways := list_prod (colours finer at_end) (filter came_from [L; M; R]) in
    flat_map (fun u =>
        map (pair u) (nodup label_eq_dec (flat_map (fun '(c, o) => push finer u c larger o) ways)))
             (labels (slot_at s Under)).

  (** Tries the labels [u], [t], [o] and [a] for the four cards. The tests are nested [if]s, since
      Coq's virtual machine computes both sides of [&&]. *)
  Definition refine_edge base (labels : slot -> list label) pushes e : list edge :=
    let s := kind e in
    let tagged x := map (fun l => (l, append base (get (shown s) x) l)) (labels (slot_at s x)) in
    let ontos := tagged Onto in
    let alones := tagged Alone in
    let pairs := rising_pairs (ranks s) in
    let note_for := annotate e in
    flat_map (fun '(u, t) =>
      let under_tag := append base (under (shown s)) u in
      let top_tag := append base (top (shown s)) t in
      flat_map (fun '(o, onto_tag) =>
        if disjoint (marked o) (marked t) then
          flat_map (fun moved =>
            let moved_tag := append base (pushed s) moved in
            let others := N.lor (marked t) (marked o) in
            flat_map (fun '(a, alone_tag) =>
              let c := Four (colour t) (colour u) (colour o) (colour a) in
              if disjoint (marked a) others then
              if has_its_marks (ranks s) c (N.lor others (marked a)) then
              if forallb (fun '(x, y) => get c x <=? get c y) pairs then
                match note_for c, fitting (before s) (of_tops (giver s) (taker s) c) (regions e) with
                | Some note, (_ :: _) as allowed =>
                    [{| kind := {| giver := giver s; taker := taker s; ranks := ranks s;
                                   before := before s; after := after s;
                                   shown := Four top_tag under_tag onto_tag alone_tag;
                                   pushed := moved_tag |};
                        regions := allowed; noted := note |}]
                | _, _ => []
                end
              else [] else [] else [])
            alones)
          (push finer o (colour t) (is_larger s Onto) (giver s))
        else [])
      ontos)
    (popped_labels labels pushes s).

  Definition refine (edges : list edge) : result (list edge) :=
    if is_valid finer then
      let kinds := map kind edges in
      let labels := search_labels finer at_end kinds in
      if forallb (is_closed finer at_end labels) kinds
      then Ok (flat_map (refine_edge base labels (set_of push_key_of kinds)) edges)
      else Rejected TooLarge
    else Rejected Automaton.

  (** * Soundness *)

  Context {p n} (C : cycle p n) (last : nat).
  Hypothesis Placed : marks_are_placed finer at_end (n := n) last.

  Notation colour_of := (colour_of finer last).
  Notation label_at := (label_at finer C last).
  Notation marks_at t x := (marks_of finer last (cards (pile_at t x))).

  Definition colours_at t := tabulate (fun x => colour_of (card_at t x)).
  Definition finer_tagging (T : tagging) : tagging :=
    fun k l => append base (T k l) (label_of finer C last k l).

  Lemma real_order t :
    forallb (fun '(x, y) => get (colours_at t) x <=? get (colours_at t) y)
        (rising_pairs (tabulate (rank_at t))) = true.
  Proof.
    apply forallb_forall. intros [x y] (_ & (_ & Lt)%andb_prop)%filter_In. unfold colours_at.
    rewrite !get_tabulate in *. rewrite rank_at_less, Nat.ltb_lt in Lt.
    apply Nat.leb_le, colour_order. lia.
  Qed.

  Lemma real_disjoint t : C t ->
    disjoint (marks_at t Onto) (marks_at t Top) = true /\
    disjoint (marks_at t Alone) (N.lor (marks_at t Top) (marks_at t Onto)) = true.
  Proof.
    intros Turn. destruct (placed_once _ _ (turn_placement _ _ Turn)) as (_ & Once).
    destruct (turn_legal _ _ Turn) as (Two & _), (three_stacks _ _ Two) as (? & ? & _).
    assert (Apart : forall j k, j <> k ->
      disjoint (marks_of finer last (cards (part (source t) j)))
               (marks_of finer last (cards (part (source t) k))) = true).
    { intros j k Differ. apply marks_disjoint. intros y. rewrite <- !(part_each cards). eauto. }
    split; [apply Apart; simpl; auto|]. unfold disjoint in *. rewrite N.land_lor_distr_r.
    apply N.eqb_eq, N.lor_eq_0_iff. split; now apply N.eqb_eq, Apart.
  Qed.

  Lemma real_marks t : C t ->
    has_its_marks (tabulate (rank_at t)) (colours_at t)
                  (N.lor (N.lor (marks_at t Top) (marks_at t Onto)) (marks_at t Alone)) = true.
  Proof.
    intros Turn. apply forallb_forall. intros i Mark%in_seq.
    destruct must_exist eqn:Must; [|now destruct N.testbit].
    assert (Card : 0 < S i + last - m <= n).
    { destruct (top_card C _ Turn) as (_ & Some_card). unfold must_exist, colours_at in Must.
      red in Placed.
      fold m in Placed.
      destruct at_end as [[]|]; cbn [is_greatest] in Must;
        apply orb_prop in Must as [E%Nat.eqb_eq|(x & _ & E)%existsb_exists]; try lia;
        rewrite !get_tabulate, rank_at_positive, andb_true_iff, Nat.ltb_lt, Nat.leb_le in E;
        generalize (colour_spec finer last (card_at t x)); fold m;
        destruct (card_at_range C t x Turn) as [[]|[]]; lia. }
    destruct (proj1 (placed_cards _ _ _ (turn_placement _ _ Turn)) Card) as (k & I).
    assert (Bit : N.testbit (marks_of finer last (cards (part (source t) k))) (N.of_nat i) = true).
    { apply marks_spec. exists (S i + last - m). rewrite <- (part_each cards). split; [easy|].
      generalize (colour_spec finer last (S i + last - m)). fold m. lia. }
    destruct (three_stacks _ _ (proj1 (turn_legal _ _ Turn))) as (_ & _ & Three).
    rewrite !N.lor_spec. unfold pile_at, stack_at.
    destruct (Three k) as [<-|[<-| <-]]; now rewrite Bit, ?orb_true_r.
  Qed.

  Definition bears (b : bearing) y :=
    match b with
    | Some (c, exact) => c = colour_of y /\ if exact then c + last = y + m else 0 < y
    | None => True
    end.

  Lemma real_bearing tops i :
    bears (bearing_at (shape_of tops) (each colour_of tops) i) (level n tops i).
  Proof.
    assert (Card : forall k, 0 < part (shape_of tops) k ->
      bears (Some (colour_of (part tops k), is_mark finer (colour_of (part tops k)))) (part tops k)).
    { intros k Here%Nat.ltb_lt. rewrite occupied, Nat.ltb_lt in Here. split; [easy|].
      destruct is_mark eqn:Mark; [apply is_mark_spec in Mark|easy].
      generalize (colour_spec finer last (part tops k)). fold m in Mark |- *. lia. }
    unfold bearing_at, level. destruct (shape_of tops) as [[? ?] ?], tops as [[a b] c].
    cbn [by_rank each].
    red in Placed. pose proof (colour_spec finer last (S n)) as Over. fold m in Placed, Over.
    repeat match goal with |- context [i =? ?r] => destruct (Nat.eqb_spec i r) end;
      [|apply (Card L); simpl; lia|apply (Card M); simpl; lia|apply (Card R); simpl; lia|];
      destruct at_end as [[]|]; try exact I; split; try easy; lia.
  Qed.

  Lemma real_fits g low high x y :
    bears low x -> bears high y -> between g x y -> fits g low high = true.
  Proof.
    destruct low as [[low i]|], high as [[high j]|]; try easy. cbn [bears fits].
    generalize (colour_spec finer last x), (colour_spec finer last y). fold m.
    destruct g, i, j; cbn [andb between]; rewrite ?Nat.eqb_eq, ?Nat.leb_le; lia.
  Qed.

  Lemma real_region tops gaps allowed : within n tops gaps -> In gaps allowed ->
    In gaps (fitting (shape_of tops) (each colour_of tops) allowed).
  Proof.
    intros (_ & Spans) I. apply filter_In. split; [easy|]. clear I. generalize 5. revert Spans.
    generalize 0.
    induction gaps as [|g gaps IH]; [easy|]. intros i (B & Rest) [|[|size]]; try easy.
    cbn [seq map all_fit]. rewrite (real_fits _ _ _ _ _ (real_bearing _ _) (real_bearing _ _) B).
    exact (IH _ Rest (S size)).
  Qed.

  Lemma real_pop T labels pushes t : C t ->
    In (label_at t Under) (labels (slot_at (sketch_of T t) Under)) ->
    (forall u, C u -> has (push_key_of (sketch_of T u)) pushes = true) ->
    In (label_at t Under, label_at t Top) (popped_labels labels pushes (sketch_of T t)).
  Proof.
    intros Turn Lower Pushes. destruct (pop_was_pushed _ _ Turn) as (u & U & To & Source & Target).
    destruct (top_card C _ U) as (Moved & Range). rewrite To, Target in Moved.
    assert (Covered : pile_at u Onto = pile_at t Under) by (unfold pile_at, stack_at; now rewrite To).
    assert (Larger : is_larger (sketch_of T t) Under = is_larger (sketch_of T u) Onto).
    { unfold is_larger. cbn [sketch_of ranks tabulate get top under onto].
      rewrite !rank_at_less, Moved. unfold card_at. now rewrite Covered. }
    apply in_flat_map. exists (label_at t Under). split; [easy|]. apply in_map, nodup_In, in_flat_map.
    exists (colour_of (card_at u Top), from u). rewrite Larger. split.
    - apply in_prod; [now apply (in_colours _ _ _ Placed)|]. apply filter_In.
      split; [destruct (from u); simpl; auto|]. rewrite <- (Pushes _ U). unfold push_key_of.
      cbn [sketch_of giver taker shown pushed tabulate top under onto stack_at].
      now rewrite Covered, To, Target.
    - change (is_larger _ _) with (rank_at u Onto <? rank_at u Top). rewrite rank_at_less.
      replace (label_at t Under) with (label_at u Onto)
        by (unfold Labels.label_at, stack_at; now rewrite Covered, To).
      rewrite label_pushed, To, Target by easy. now left.
  Qed.

  Theorem refine_sound T (Note Finer : turn -> note -> Prop) edges fine :
    refine edges = Ok fine -> grounded C T -> covers C T Note edges ->
    (forall t e, C t -> describes (n := n) T Note e t ->
       exists note, annotate e (colours_at t) = Some note /\ Finer t note) ->
    grounded C (finer_tagging T) /\ covers C (finer_tagging T) Finer fine.
  Proof.
    unfold refine. destruct is_valid; [|discriminate].
    generalize (search_labels finer at_end (map kind edges)).
    intros labels. destruct forallb eqn:Closed; [|discriminate]. rewrite forallb_forall in Closed.
    intros <-%ok_inj Grounded Covers Notes. split; [exact Grounded|].
    assert (Kinds : forall t, C t -> In (sketch_of T t) (map kind edges)).
    { intros t (e & I & <- & _)%Covers. now apply in_map. }
    intros t Turn. assert (Labelled : forall x, In (label_at t x) (labels (slot_at (sketch_of T t) x))).
    { intros x. unfold slot_at. cbn [sketch_of shown]. rewrite get_tabulate.
      apply (closed_labels _ _ _ _ Placed); auto. now apply seen_at. }
    destruct (Covers _ Turn) as (e & I & D), (Notes _ _ Turn D) as (note & Annotated & Noted).
    destruct D as (Kind & _ & gaps & Region & Within). apply (real_region _ _ _ Within) in Region.
    set (allowed := fitting _ _ _) in Region.
    exists {| kind := sketch_of (finer_tagging T) t; regions := allowed; noted := note |}.
    split; [|repeat split; [easy|now exists gaps]].
    apply in_flat_map. exists e. split; [easy|]. unfold refine_edge. rewrite Kind.
    apply in_flat_map. exists (label_at t Under, label_at t Top).
    split; [apply real_pop; auto using has_set_of|].
    apply in_flat_map. eexists (label_at t Onto, _). split; [apply in_map_iff; eauto|].
    destruct (real_disjoint _ Turn) as (Two & Three).
    assert (Marks : forall x, marked (label_at t x) = marks_at t x) by (intros; apply label_marks).
    assert (Colour : forall x, colour (label_at t x) = colour_of (card_at t x))
      by (intros; apply label_colour).
    rewrite !Marks, Two, !Colour. change (is_larger _ Onto) with (rank_at t Onto <? rank_at t Top).
    cbn [sketch_of giver taker ranks before]. rewrite rank_at_less, label_pushed by easy.
    apply in_flat_map. eexists. split; [now left|].
    apply in_flat_map. eexists (label_at t Alone, _). split; [apply in_map_iff; eauto|].
    rewrite Marks, Three, Colour. change (Four (colour_of _) _ _ _) with (colours_at t).
    rewrite real_marks, real_order, Annotated by easy.
    replace (of_tops _ _ (colours_at t)) with (each colour_of (tops (source t)))
      by (rewrite (tops_source _ (turn_legal _ _ Turn)); now destruct (from t), (to t)).
    fold allowed. destruct allowed; [easy|now left].
  Qed.
End Refine.
