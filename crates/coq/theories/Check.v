(** The checker: follows the steps of a certificate, and accepts it if they leave no edge.

    [EachCard] rests on this. A cycle is covered by the finer graph whichever card the marks start
    at. So if no finer edge is left with that card in some place, no card is ever there. By induction
    over the cards, one may assume this of the cards that come earlier. *)

From Coq Require Import Arith Bool Lia List NArith Wf_nat ZArith.
From Immobilizer Require Import Puzzle Cycle Trie Rules Format Edge Graph Prune Measure Labels Refine.
Import ListNotations.

(** * Each card *)

Definition cards_where (r : four nat) (test : place -> bool) :=
  filter (fun x => if 0 <? get r x then test x else false) places.

(** The card at which the marks, or the high cards of a cut, may start. *)
Definition singled_out (r c : four nat) :=
  cards_where r (fun x =>
    if get c x =? 1 then forallb (fun y => (get c y =? 0) || (get r x <=? get r y)) places else false).

Definition is_earlier order c := match order with Rising => c =? 0 | Falling => 1 <? c end.

Definition place_key (name : positive) x : key :=
  [name; match x with Top => 1 | Under => 2 | Onto => 3 | Alone => 4 end%positive].

Section EachCard.
  Variables (order : induction) (name : sketch -> positive) (assume : key -> option Z).

  (** The places in which, by the induction hypothesis, no earlier card is. *)
  Definition assumed s :=
    let bits := or_zero (assume (edge_key s)) in
    let index x := match x with Under => 3%N | _ => stack_number (stack_at (giver s) (taker s) x) end in
    filter (fun x => Z.testbit bits (Z.of_N (index x))) places.

  Definition note_card e :=
    let s := kind e in
    let number := name s in
    let excluded := filter (fun x => 0 <? get (ranks s) x) (assumed s) in
    fun c => if existsb (fun x => is_earlier order (get c x)) excluded then None
             else Some (map (place_key number) (singled_out (ranks s) c)).

  (** Strikes the arcs that show a card in a place that no note has. *)
  Definition conclude (arcs : list arc) (notes : list note) : result (list arc) :=
    let possible := set_of (fun k => k) (concat notes) in
    let may_show s := let number := name s in fun x => has (place_key number x) possible in
    if existsb (fun a => let s := kind (edge_of a) in existsb (may_show s) (assumed s)) arcs
    then Rejected Unshown
    else Ok (filter (fun a => let s := kind (edge_of a) in
                              forallb (may_show s) (cards_where (ranks s) (fun _ => true))) arcs).
End EachCard.

(** * The steps *)

(** Numbers and prunes a new graph, and goes on with it. *)
Definition enter {A} (edges : list edge) (go : numbers -> list (list arc) -> A) :=
  let names := number_all edges in go names (prune (map (arc_of names) edges)).

Definition name_edges (edges : list edge) :=
  let number := Search.numbering (fun e => edge_key (kind e)) edges in fun s => number (edge_key s).

(** The notes of the edges that [todo] leaves of the components [live]. *)
Fixpoint follow (todo : steps) (names : numbers) (live : list (list arc)) : result (list note) :=
  match todo with
  | Done => Ok (map noted (map edge_of (concat live)))
  | Refine at_end finer rest =>
      let inherit e _ := Some (noted e) in
      bind (refine finer (Some at_end) inherit (map edge_of (concat live))) (fun fine =>
      enter fine (follow rest))
  | Measure weights potentials rest =>
      let weights := look_up (fun k => [of_cell names k]) weights in
      let potentials := look_up (fun k => [of_node names k]) potentials in
      bind (gather (lower weights potentials) live) (follow rest names)
  | EachCard finer order assume inner rest =>
      let arcs := concat live in
      let name := name_edges (map edge_of arcs) in
      let assume := look_up (fun k => k) assume in
      bind (refine finer None (note_card order name assume) (map edge_of arcs)) (fun fine =>
      bind (enter fine (follow inner)) (fun notes =>
      bind (conclude name assume arcs notes) (fun kept =>
      follow rest names (prune kept))))
  end.

Definition check (rules : list rule) (evidence : certificate) : result unit :=
  bind (first_graph rules (gap_caps evidence)) (fun edges =>
  bind (enter edges (follow (all_steps evidence))) (fun notes =>
  match notes with [] => Ok tt | _ => Rejected (EdgesLeft (N.of_nat (length notes))) end)).

(** * Soundness *)

Section Sound.
  Context {p n} (C : cycle p n).

  Definition all_noted (Note : turn -> note -> Prop) notes :=
    forall t, C t -> exists note, In note notes /\ Note t note.

  (** The steps lose the note of no turn. *)
  Definition sound todo := forall T Note names live notes,
    grounded C T -> one_holds_cycle C T Note names live -> follow todo names live = Ok notes ->
    all_noted Note notes.

  Lemma enter_sound todo T Note edges notes : sound todo ->
    grounded C T /\ covers C T Note edges -> enter edges (follow todo) = Ok notes ->
    all_noted Note notes.
  Proof.
    intros Sound (Grounded & Covers). apply (Sound T); [easy|]. now apply prune_sound, arcs_of_edges.
  Qed.

  Lemma is_singled_out finer t x : 0 < card_at t x ->
    In x (singled_out (tabulate (rank_at t)) (colours_at finer (card_at t x + marks finer - 1) t)).
  Proof.
    intros Card. apply filter_In. split; [apply in_places|]. unfold colours_at. set (last := _ - 1).
    rewrite !get_tabulate, rank_at_positive, (proj2 (Nat.ltb_lt _ _) Card).
    rewrite (proj2 (Nat.eqb_eq _ _)) by (generalize (colour_spec finer last (card_at t x)); lia).
    apply forallb_forall. intros y _.
    rewrite !get_tabulate, Nat.leb_antisym, rank_at_less, <- Nat.leb_antisym.
    rewrite orb_true_iff, Nat.eqb_eq, Nat.leb_le. generalize (colour_spec finer last (card_at t y)).
    lia.
  Qed.

  Lemma each_card_sound finer order name assume inner T Note names arcs fine notes kept :
    sound inner -> grounded C T -> holds_cycle C T Note names arcs ->
    refine finer None (note_card order name assume) (map edge_of arcs) = Ok fine ->
    enter fine (follow inner) = Ok notes -> conclude name assume arcs notes = Ok kept ->
    holds_cycle C T Note names kept.
  Proof.
    intros Sound Grounded Holds Refined Followed. unfold conclude. set (possible := set_of _ _).
    destruct existsb eqn:Shown; [discriminate|]. intros <-%ok_inj.
    pose (key_at t x := place_key (name (sketch_of T t)) x).
    assert (Cards : forall card t x, C t -> card_at t x = card -> 0 < card <= n ->
                                     has (key_at t x) possible = true).
    { intros card. induction card as [card IH] using
        (induction_ltof1 _ (fun y => match order with Rising => y | Falling => n - y end)).
      intros t x Turn Here Range. pose (last := card + marks finer - 1).
      pose (Finer u (note : note) := forall y, card_at u y = card -> In (key_at u y) note).
      enough (All : all_noted Finer notes).
      { destruct (All _ Turn) as (note & I & Noted). apply (has_set_of (fun k => k)), in_concat.
        eauto. }
      eapply (enter_sound _ _ _ _ _ Sound); [|exact Followed].
      apply (refine_sound finer None _ C last) with (2 := Refined) (Note := Note);
        [simpl; lia|exact Grounded|now apply (edges_of_arcs _ _ _ names)|].
      clear t x Turn Here. intros t e Turn (Kind & _). unfold note_card. rewrite Kind.
      destruct (existsb (fun x => is_earlier _ _) _) eqn:Earlier.
      - exfalso. apply existsb_exists in Earlier as (x & (Assumed & Card)%filter_In & Earlier).
        cbn [sketch_of ranks] in Card. unfold colours_at in Earlier.
        rewrite get_tabulate in Card, Earlier.
        rewrite rank_at_positive, Nat.ltb_lt in Card.
        destruct (card_at_range C t x Turn) as [[]|(_ & Within)]; [lia|].
        apply not_true_iff_false in Shown. apply Shown, existsb_exists.
        destruct (Holds _ Turn) as (a & I & f & -> & E & _). eexists. split; [exact I|].
        cbn [arc_of edge_of]. rewrite E. apply existsb_exists. exists x. split; [easy|].
        apply (IH (card_at t x)); try easy. red. generalize (colour_spec finer last (card_at t x)).
        destruct order; [apply Nat.eqb_eq in Earlier|apply Nat.ltb_lt in Earlier]; lia.
      - eexists. split; [reflexivity|]. intros x <-. apply in_map. now apply is_singled_out. }
    intros t Turn. destruct (Holds _ Turn) as (a & I & S). exists a. split; [|easy].
    apply filter_In. split; [easy|]. destruct S as (e & -> & Kind & _). cbn [arc_of edge_of].
    rewrite Kind.
    apply forallb_forall. intros x (_ & Card)%filter_In. apply (Cards _ t x Turn eq_refl).
    cbn [sketch_of ranks] in Card. rewrite get_tabulate, rank_at_positive in Card.
    destruct (card_at_range C t x Turn) as [(_ & E)|[]]; [now rewrite E in Card|easy].
  Qed.

  Lemma follow_sound todo : sound todo.
  Proof.
    induction todo
      as [|at_end finer rest IH|weights potentials rest IH|finer order assume inner Inner rest IH];
      intros T Note names live notes Grounded Live; cbn [follow];
      pose proof (joined_holds_cycle _ _ _ _ _ Live) as Holds;
        pose proof (edges_of_arcs _ _ _ _ _ Holds) as Covers.
    - intros <-%ok_inj t (e & I & _ & Noted & _)%Covers. eauto using in_map.
    - intros (fine & Refined & Followed)%bind_ok. eapply (enter_sound _ _ _ _ _ IH); [|exact Followed].
      pose (last := match at_end with Least => marks finer | Greatest => n end).
      apply (refine_sound finer (Some at_end) _ C last) with (2 := Refined) (Note := Note);
        [now destruct at_end|exact Grounded|easy|].
      intros t e _ (_ & Noted & _). eauto.
    - intros (lowered & Lowered & Followed)%bind_ok. apply (IH T Note names lowered); [easy| |easy].
      destruct Live as (arcs & I & Here), (gather_ok _ _ _ _ Lowered I) as (some & E & Sub).
      destruct (lower_sound _ _ _ _ _ _ Grounded _ _ E Here) as (fewer & J & F). exists fewer. auto.
    - intros (fine & Refined & (found & Found & (kept & Kept & Followed)%bind_ok)%bind_ok)%bind_ok.
      apply (IH T Note names (prune kept)); [easy| |easy]. apply prune_sound; [easy|].
      exact (each_card_sound _ _ _ _ _ _ _ _ _ _ _ _ Inner Grounded Holds Refined Found Kept).
  Qed.
End Sound.

Theorem check_sound rules evidence : check rules evidence = Ok tt -> always_wins (interpret rules).
Proof.
  intros (edges & Graph & (notes & Followed & Accepted)%bind_ok)%bind_ok n.
  destruct notes; [|discriminate].
  apply wins_without_cycle; [intros s; exact (first_graph_moves _ _ _ _ _ Graph)|]. intros C.
  destruct (depth_reached _ _ C L) as (t & Turn & _).
  pose proof (conj (first_grounded C) (first_graph_covers C _ _ Graph)) as Covers.
  now destruct (enter_sound C _ _ _ _ _ (follow_sound C _) Covers Followed t Turn).
Qed.
