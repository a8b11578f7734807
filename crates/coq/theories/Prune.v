(** Strikes the edges that a cycle cannot use for reasons that need no certificate.

    A cycle stays within one strongly connected component. It pops each cell that it pushes, and
    pushes each that it pops. And it has built every stack up from a floor or from nothing, with
    those cells. Nodes, cells and tags go by numbers, which need not differ for any of this to hold. *)

From Coq Require Import Arith Bool Lia List NArith.
From Immobilizer Require Import Puzzle Basics Cycle Trie Search Format Edge.
Import ListNotations.

Record numbers := { of_node : key -> positive; of_cell : key -> positive; of_tag : key -> positive }.

Definition tag_key k t := key_of [stack_number k; code t].

(** Whatever is left out here belongs only to edges that the first pruning strikes. *)
Definition number_all (edges : list edge) := {|
  of_node := numbering (fun e => source_key (kind e)) edges;
  of_cell := numbering (fun e => popped_key (kind e)) edges;
  of_tag := numbering (fun e => tag_key (taker (kind e)) (pushed (kind e))) edges
|}.

(** All ground tags have number 1. *)
Definition tag_number names k t := if is_ground t then xH else xO (of_tag names (tag_key k t)).

(** An edge, with the numbers of its parts. *)
Record arc := {
  edge_of : edge;
  start : positive; finish : positive;
  popped_cell : positive; pushed_cell : positive;
  covered_tag : positive; pushed_tag : positive; bystander : positive
}.

Definition arc_of names e := let s := kind e in {|
  edge_of := e;
  start := of_node names (source_key s);
  finish := of_node names (target_key s);
  popped_cell := of_cell names (popped_key s);
  pushed_cell := of_cell names (pushed_key s);
  covered_tag := tag_number names (taker s) (onto (shown s));
  pushed_tag := tag_number names (taker s) (pushed s);
  bystander := tag_number names (other (giver s) (taker s)) (alone (shown s))
|}.

(** Keeps the arcs whose three stacks can be built of cells that [arcs] both push and pop. *)
Definition keep_built (arcs : list arc) :=
  let popped := set_of (fun a => [popped_cell a]) arcs in
  let usable := filter (fun a => has [pushed_cell a] popped) arcs in
  let built := fst (depth_first (fun v => [v]) (adjacency covered_tag pushed_tag usable) [xH]) in
  let building := filter (fun a => has [covered_tag a] built) usable in
  if has [xH] built && forallb (fun a => has [pushed_tag a] built) building then
    let cells := set_of (fun a => [pushed_cell a]) building in
    filter (fun a => has [popped_cell a] cells && has [bystander a] built) building
  else arcs.

(** The arcs within each strongly connected component that has any. *)
Definition split (arcs : list arc) : list (list arc) :=
  let component := kosaraju start finish arcs in
  let ends := map (fun a => (component (start a), component (finish a), a)) arcs in
  if forallb (fun '(i, j, _) => Pos.leb i j) ends
  then values (group (fun '(i, _, _) => [i]) snd (filter (fun '(i, j, _) => Pos.eqb i j) ends)) []
  else [arcs].

Fixpoint prune_within fuel (arcs : list arc) : list (list arc) :=
  match fuel with
  | O => [arcs]
  | S fuel =>
      flat_map (fun some => let kept := keep_built some in
                            if length kept =? length some then [some] else prune_within fuel kept)
               (split arcs)
  end.

Definition prune := prune_within fuel.

Section Sound.
  Context {p n} (C : cycle p n) (T : tagging) (Note : turn -> note -> Prop) (names : numbers).
  Hypothesis Grounded : grounded C T.

  Definition stands_for a t := exists e, a = arc_of names e /\ describes (n := n) T Note e t.
  Definition holds_cycle arcs := forall t, C t -> exists a, In a arcs /\ stands_for a t.

  (** The whole cycle is in one of the components. *)
  Definition one_holds_cycle components := exists arcs, In arcs components /\ holds_cycle arcs.

  Lemma arc_ends a t : C t -> stands_for a t ->
    start a = of_node names (node_of T (source t)) /\ finish a = of_node names (node_of T (target t)).
  Proof.
    intros Legal%turn_legal (e & -> & E & _). cbn [arc_of start finish].
    now rewrite E, source_key_of, target_key_of.
  Qed.

  Definition cell_of k lower upper := of_cell names (cell_key k (T k lower) (T k upper)).

  Lemma arc_parts a t : stands_for a t ->
    let number k s := tag_number names k (T k (part s k)) in
    popped_cell a = cell_of (from t) (part (target t) (from t)) (part (source t) (from t)) /\
    pushed_cell a = cell_of (to t) (part (source t) (to t)) (part (target t) (to t)) /\
    covered_tag a = number (to t) (source t) /\ pushed_tag a = number (to t) (target t) /\
    bystander a = number (other (from t) (to t)) (source t).
  Proof. intros (e & -> & E & _). unfold arc_of. now rewrite E. Qed.

  Lemma keep_built_sound arcs : holds_cycle arcs -> holds_cycle (keep_built arcs).
  Proof.
    intros Holds. cbv beta delta [keep_built]. set (popped := set_of _ arcs). cbv zeta.
    set (usable := filter _ arcs).
    generalize (fst (depth_first (fun v => [v]) (adjacency covered_tag pushed_tag usable) [xH])).
    intros built. set (building := filter _ usable).
    destruct (_ && _) eqn:Closed; [|easy]. apply andb_prop in Closed as (Ground & Closed).
    rewrite forallb_forall in Closed.
    assert (Usable : forall t a, C t -> In a arcs -> stands_for a t -> In a usable).
    { intros t a Turn I (_ & E & _)%arc_parts. apply filter_In. split; [easy|].
      destruct (push_is_popped _ _ Turn) as (u & c & (_ & _ & _ & Push) & U & From & Source & Target).
      destruct (Holds _ U) as (b & J & (F & _)%arc_parts).
      rewrite From, Source, Target, <- Push, <- E in F. rewrite <- F.
      exact (has_set_of (fun a => [popped_cell a]) _ _ J). }
    assert (Built : forall k l, seen C k l -> has [tag_number names k (T k l)] built = true).
    { apply built_up; [intros t k _ E; unfold tag_number; now rewrite Grounded|].
      intros t Turn Lower. destruct (Holds _ Turn) as (a & I & S).
      destruct (arc_parts _ _ S) as (_ & _ & E & <- & _). apply Closed, filter_In. rewrite E. eauto. }
    assert (Building : forall t a, C t -> In a arcs -> stands_for a t -> In a building).
    { intros t a Turn I S. apply filter_In. destruct (arc_parts _ _ S) as (_ & _ & -> & _).
      eauto using seen_source. }
    intros t Turn. destruct (Holds _ Turn) as (a & I & S). exists a. split; [|easy].
    apply filter_In. split; [eauto|]. destruct (arc_parts _ _ S) as (-> & _ & _ & _ & ->).
    rewrite Built, andb_true_r by now apply seen_source.
    destruct (pop_was_pushed _ _ Turn) as (u & U & To & <- & <-), (Holds _ U) as (b & J & B).
    destruct (arc_parts _ _ B) as (_ & E & _). rewrite <- To, <- E.
    apply (has_set_of (fun a => [pushed_cell a])). eauto.
  Qed.

  Lemma split_sound arcs : holds_cycle arcs -> one_holds_cycle (split arcs).
  Proof.
    intros Holds. unfold split. generalize (kosaraju start finish arcs). intros component.
    destruct forallb eqn:Ordered; [|exists arcs; simpl; auto]. rewrite forallb_forall in Ordered.
    pose (f s := component (of_node names (node_of T s))).
    assert (Same : forall t u, C t -> C u -> (f (source t) <= f (source u))%positive).
    { apply (constant C (fun x y => (y <= x)%positive)); try lia. intros t Turn.
      destruct (Holds _ Turn) as (a & I & (S & F)%(arc_ends _ _ Turn)).
      unfold f. rewrite <- S, <- F. apply Pos.leb_le, (Ordered (_, _, a)), in_map_iff. eauto. }
    destruct (depth_reached _ _ C L) as (first & First & _). set (groups := group _ _ _).
    assert (Group : holds_cycle (find_or [] [f (source first)] groups)).
    { intros t Turn. destruct (Holds _ Turn) as (a & I & S). exists a. split; [|easy].
      apply (in_group (fun '(i, _, _) => [i]) snd _ (f (source first), f (source first), a)), filter_In.
      split; [|apply Pos.eqb_refl]. apply in_map_iff. exists a. split; [|easy].
      destruct (arc_ends _ _ Turn S) as (-> & ->), (next_turn _ _ C _ Turn) as (u & U & <-).
      repeat f_equal; apply Pos.le_antisym; now apply Same. }
    unfold find_or in Group. destruct (find _ groups) as [some|] eqn:E.
    - exists some. eauto using in_values.
    - now destruct (Group _ First).
  Qed.

  Theorem prune_sound arcs : holds_cycle arcs -> one_holds_cycle (prune arcs).
  Proof.
    unfold prune. generalize fuel. intros fuel. revert arcs.
    induction fuel as [|fuel IH]; intros arcs Holds; [exists arcs; simpl; auto|].
    apply split_sound in Holds as (some & I & Holds).
    destruct (IH _ (keep_built_sound _ Holds)) as (fewer & J & F).
    destruct (length (keep_built some) =? length some) eqn:E; [exists some|exists fewer];
      (split; [|easy]); apply in_flat_map; exists some; cbv zeta; rewrite E; auto using in_eq.
  Qed.

  Lemma arcs_of_edges edges : covers C T Note edges -> holds_cycle (map (arc_of names) edges).
  Proof.
    intros Covers t (e & I & D)%Covers. exists (arc_of names e). split; [now apply in_map|now exists e].
  Qed.

  Lemma joined_holds_cycle components : one_holds_cycle components -> holds_cycle (concat components).
  Proof.
    intros (arcs & I & Holds) t (a & J & S)%Holds. exists a. split; [apply in_concat; eauto|easy].
  Qed.

  Lemma edges_of_arcs arcs : holds_cycle arcs -> covers C T Note (map edge_of arcs).
  Proof.
    intros Holds t (a & I & e & -> & D)%Holds. exists e. split; [exact (in_map edge_of _ _ I)|easy].
  Qed.
End Sound.
