(** The first graph, made from the rules. It covers every cycle.

    Its tags say whether a stack is empty, shows its floor, has a floor further down, or has none and
    is sorted or not. That is enough to tell the goal, whose edges are left out. *)

From Coq Require Import Arith Bool Lia List NArith Sorted ZArith.
From Immobilizer Require Import Puzzle Basics Cycle Shape Rules Region Format Edge.
Import ListNotations.

Inductive look := Bare | Floor | OverFloor | InOrder | OutOfOrder.

Definition tag_of l := {|
  code := match l with Bare => 0 | Floor => 1 | OverFloor => 2 | InOrder => 3 | OutOfOrder => 4 end;
  is_ground := match l with Bare | Floor => true | _ => false end
|}.

Definition put_on l (less : bool) :=
  match l with
  | Floor | OverFloor => OverFloor
  | Bare => InOrder
  | InOrder => if less then InOrder else OutOfOrder
  | OutOfOrder => OutOfOrder
  end.

Definition looks_for r := if 0 <? r then [Floor; OverFloor; InOrder; OutOfOrder] else [Bare].
Definition is_goal looks := match looks with (InOrder, Bare, Bare) => true | _ => false end.

(** The edges of one move among cards of ranks [r], one for each way to tag them. *)
Definition tagged j k (r : four nat) (allowed : list region) : list edge :=
  flat_map (fun '(u, o, a) =>
    let t := put_on u (top r <? under r) in
    let moved := put_on o (top r <? onto r) in
    if is_goal (arrange j k t o a) || is_goal (arrange j k u moved a) then [] else
    [{| kind := {| giver := j; taker := k; ranks := r;
                   before := shape_of (of_tops j k r);
                   after := shape_of (arrange j k (under r) (top r) (alone r));
                   shown := Four (tag_of t) (tag_of u) (tag_of o) (tag_of a);
                   pushed := tag_of moved |};
        regions := allowed; noted := [] |}])
  (list_prod (list_prod (looks_for (under r)) (looks_for (onto r))) (looks_for (alone r))).

(** The ranks of the four cards, if the one uncovered has rank [u] among them. *)
Definition with_under shape j k u :=
  let shift i := let r := part shape i in if (0 <? u) && (u <=? r) then S r else r in
  Four (shift j) u (shift k) (shift (other j k)).

(** A card of rank [u] among the four is uncovered only if the gap that it lies in can hold it. *)
Definition has_room (gaps : region) u :=
  match u with
  | 0 => true
  | S i => match nth i gaps (AtLeast 0) with Exactly 0 => false | _ => true end
  end.

Definition move_eq_dec (m m' : stack * stack) : {m = m'} + {m <> m'}.
Proof. decide equality; apply stack_eq_dec. Defined.

(** [answers] has the moves that the rules may make in each region of the shape. *)
Definition edges_of_shape shape (answers : list (region * list (stack * stack))) :=
  flat_map (fun '((j, k), u) =>
    let allows '(gaps, moves) := if in_dec move_eq_dec (j, k) moves then has_room gaps u else false in
    match map fst (filter allows answers) with
    | [] => []
    | allowed => tagged j k (with_under shape j k u) allowed
    end)
  (list_prod (list_prod [L; M; R] [L; M; R]) (seq 0 (2 + count shape))).

Definition first_graph (rules : list rule) caps : result (list edge) :=
  gather (fun shape =>
    let answer gaps :=
      match possible shape gaps rules with
      | Some moves => Ok [(gaps, moves)]
      | None => Rejected NoMove
      end in
    bind (gather answer (regions_of caps shape)) (fun answers => Ok (edges_of_shape shape answers)))
  shapes.

(** * Each view has a move *)

Lemma first_graph_view rules caps edges n tops :
  first_graph rules caps = Ok edges -> is_view n tops ->
  exists answers gaps moves,
    incl (edges_of_shape (shape_of tops) answers) edges /\ In (gaps, moves) answers /\
    within n tops gaps /\ possible (shape_of tops) gaps rules = Some moves.
Proof.
  intros G V. destruct (some_region caps _ _ V) as (gaps & I & W).
  destruct (gather_ok _ _ _ _ G (proj1 (view_levels _ _ V)))
    as (? & (answers & A & [= <-])%bind_ok & Sub).
  destruct (gather_ok _ _ _ _ A I) as (? & E & J). exists answers, gaps.
  destruct possible as [moves|]; [|easy]. injection E as <-. exists moves. auto with datatypes.
Qed.

Lemma decide_interpret rules n s :
  decide (interpret rules) n s = first_match (Z.of_nat n) (each Z.of_nat (each (hd 0) s)) rules.
Proof. now destruct s as [[]]. Qed.

Lemma first_graph_moves rules caps edges n s : first_graph rules caps = Ok edges ->
  placement n s -> s <> goal n -> has_move (interpret rules) n s.
Proof.
  intros G P Open. pose proof (placement_view _ _ P Open) as V.
  destruct (first_graph_view _ _ _ _ _ G V) as (_ & gaps & moves & _ & _ & W & E).
  apply (possible_sound _ _ _ V W) in E as (Playable & _). unfold has_move. rewrite decide_interpret.
  destruct first_match; [easy|]. split; [easy|]. intros [j k] I.
  apply (proj1 (forallb_forall _ _) Playable) in I. destruct stack_eq_dec as [|Two]; [easy|].
  rewrite occupied, part_each in I. clear -I Two.
  destruct j, k, s as [[[] []] []]; try easy; simpl; eauto.
Qed.

(** * Each turn has an edge *)

(** The look of a stack whose lowest [depth] cards never move. *)
Fixpoint look_of depth (l : pile) :=
  match l with
  | [] => Bare
  | c :: rest => if length l <=? depth then Floor else put_on (look_of depth rest) (fst c <? head rest)
  end.

Lemma look_above depth c l : depth <= length l ->
  look_of depth (c :: l) = put_on (look_of depth l) (fst c <? head l).
Proof. intros Le. cbn [look_of length]. now destruct (Nat.leb_spec (S (length l)) depth); [lia|]. Qed.

Lemma look_bare depth l : look_of depth l = Bare -> l = [].
Proof.
  destruct l; [easy|]. cbn [look_of]. destruct (_ <=? _); [easy|].
  now destruct (_ <? _), (look_of depth l).
Qed.

Lemma look_in_order depth l : look_of depth l = InOrder -> Sorted lt (cards l).
Proof.
  induction l as [|c l IH]; [easy|]. cbn [look_of]. destruct (_ <=? _); [easy|].
  destruct (look_of depth l) eqn:E; try easy; [apply look_bare in E as ->; simpl; auto|].
  destruct (Nat.ltb_spec (fst c) (head l)); [|easy]. constructor; [now apply IH|].
  destruct l; now constructor.
Qed.

Lemma ranks_with_under tops j k u : j <> k -> (forall i, apart (part tops i) u) ->
  let cards := Four (part tops j) u (part tops k) (part tops (other j k)) in
  tabulate (fun x => rank (map (get cards) places) (get cards x)) =
  with_under (shape_of tops) j k (if 0 <? u then S (rank (listed tops) u) else 0).
Proof.
  intros Two Apart cards.
  assert (Split : forall x, rank (map (get cards) places) x =
                            (if (0 <? u) && (u <=? x) then 1 else 0) + rank (listed tops) x).
  { intros x. unfold rank. destruct tops as [[a b] c], j, k; try easy; cbn -[Nat.ltb Nat.leb];
      now repeat destruct (_ && _). }
  assert (Shift : forall i, rank (map (get cards) places) (part tops i) =
    let v := if 0 <? u then S (rank (listed tops) u) else 0 in
    let r := part (shape_of tops) i in if (0 <? v) && (v <=? r) then S r else r).
  { intros i. unfold shape_of. rewrite Split, part_each. destruct (Nat.ltb_spec 0 u); [|easy].
    cbv zeta. change (S ?x <=? ?y) with (x <? y).
    rewrite rank_less by (destruct tops as [[]], i; simpl; auto). specialize (Apart i). red in Apart.
    destruct (Nat.leb_spec u (part tops i)), (Nat.ltb_spec u (part tops i)); simpl; lia. }
  unfold tabulate, with_under. f_equal; try apply Shift. rewrite Split. cbn [get under cards].
  rewrite Nat.leb_refl. destruct u; [apply rank_zero|easy].
Qed.

Section Cycle.
  Context {rules n} (C : cycle (interpret rules) n).

  Definition first_tagging : tagging := fun k l => tag_of (look_of (depth C k) l).

  Lemma first_grounded : grounded C first_tagging.
  Proof.
    intros k [|c l] E; [easy|]. unfold first_tagging. cbn [look_of]. now rewrite E, Nat.leb_refl.
  Qed.

  Lemma not_goal t : C t -> let look k := look_of (depth C k) (part (source t) k) in
    is_goal (look L, look M, look R) = false.
  Proof.
    intros (_ & P & G & _)%turn_allowed. destruct (source t) as [[l m] r]. cbn.
    destruct (look_of _ l) eqn:El; try easy. destruct (look_of _ m) eqn:Em; try easy.
    destruct (look_of _ r) eqn:Er; try easy.
    apply look_bare in Em as ->, Er as ->. destruct G. apply sorted_is_goal; [|easy].
    exact (look_in_order _ _ El).
  Qed.

  Lemma in_tagged t allowed : C t ->
    In {| kind := sketch_of first_tagging t; regions := allowed; noted := [] |}
       (tagged (from t) (to t) (tabulate (rank_at t)) allowed).
  Proof.
    intros T. pose proof (turn_legal _ _ T) as Legal.
    pose proof Legal as (Two & x & o & Pop & Push & Same).
    pose (look y := look_of (depth C (stack_at (from t) (to t) y)) (pile_at t y)).
    assert (Looks : forall y, In (look y) (looks_for (rank_at t y))).
    { intros y. unfold looks_for. rewrite rank_at_positive.
      destruct (card_at_range C t y T) as [(E & ->)|(E & ->%Nat.ltb_lt & _)].
      - unfold look. rewrite E. now left.
      - destruct (look y) eqn:F; simpl; auto. now apply look_bare in F. }
    apply in_flat_map. exists (look Under, look Onto, look Alone).
    split; [repeat apply in_prod; apply Looks|]. cbn [tabulate top under onto alone].
    assert (X : card_at t Top = x) by (unfold card_at, pile_at, stack_at; now rewrite Pop).
    replace (put_on (look Under) _) with (look Top).
    2:{ rewrite rank_at_less, X. unfold look at 1, pile_at at 1, stack_at. rewrite Pop.
        apply look_above, seen_depth, seen_target, T. }
    replace (put_on (look Onto) _) with (look_of (depth C (to t)) (part (target t) (to t))).
    2:{ rewrite rank_at_less, X, Push. apply look_above, depth_least, T. }
    pose proof (not_goal _ T) as Before. destruct (next_turn _ _ C _ T) as (u & After%not_goal & E).
    rewrite E in After. cbv beta zeta in Before, After.
    rewrite <- (arrange_parts (fun k => look_of (depth C k) (part (source t) k)) _ _ Two) in Before.
    rewrite <- (arrange_parts (fun k => look_of (depth C k) (part (target t) k)) _ _ Two), Same
      in After.
    unfold look at 1 2 3 4 5, pile_at, stack_at. rewrite Before, After. left. f_equal.
    unfold sketch_of. f_equal; [rewrite tops_source by easy|rewrite tops_target by easy];
      symmetry; rewrite <- (shape_again (map (card_at t) places));
      destruct (from t), (to t); try reflexivity; intros y; simpl; tauto.
  Qed.

  Lemma under_is_hidden t k : C t -> apart (part (tops (source t)) k) (card_at t Under).
  Proof.
    intros T. destruct (turn_legal _ _ T) as (_ & x & o & Pop & _).
    destruct (placed_once _ _ (turn_placement _ _ T)) as (Distinct & Once).
    unfold tops, card_at, pile_at, stack_at, apart. rewrite part_each.
    destruct (Nat.eq_dec (head (part (source t) k)) (head (part (target t) (from t)))) as [E|]; [|auto].
    specialize (Distinct (from t)). specialize (Once (head (part (source t) k)) k (from t)).
    unfold forget in *. rewrite !part_each, Pop in *.
    destruct (part (target t) (from t)) as [|[y ?] l]; [auto|].
    destruct (part (source t) k) as [|[z ?] m] eqn:F; [auto|]. cbn in E, Once, Distinct. subst z.
    rewrite Once, Pop in F by auto. injection F as ->. inversion_clear Distinct. simpl in *. tauto.
  Qed.

  Theorem first_graph_covers caps edges :
    first_graph rules caps = Ok edges -> covers C first_tagging (fun _ _ => True) edges.
  Proof.
    intros G t T. pose proof (turn_view _ _ T) as V.
    destruct (first_graph_view _ _ _ _ _ G V) as (answers & gaps & moves & Sub & I & W & E).
    destruct (turn_allowed _ _ _ _ T) as ((Two & _) & _ & _ & Chosen).
    rewrite decide_interpret in Chosen.
    replace (each (hd 0) _) with (tops (source t)) in Chosen by now destruct (source t) as [[]].
    apply (possible_sound _ _ _ V W _ _ E) in Chosen.
    pose proof (fun k => under_is_hidden t k T) as Hidden.
    pose proof (ranks_with_under _ _ _ _ Two Hidden) as Ranks. cbv zeta in Ranks.
    set (u := if 0 <? _ then _ else 0) in Ranks. unfold tops at 1 2 3 4 5 6 in Ranks.
    rewrite !part_each in Ranks.
    change (tabulate _) with (tabulate (rank_at t)) in Ranks.
    assert (u < 2 + count (shape_of (tops (source t))) /\ has_room gaps u = true) as (Small & Room).
    { subst u. destruct (card_at_range C t Under T) as [(_ & ->)|(_ & Range)];
        [simpl; split; [lia|easy]|].
      rewrite (proj2 (Nat.ltb_lt _ _)) by easy.
      destruct (hidden_level _ _ _ V Range) as (Levels & Le); [intros k; destruct (Hidden k); lia|].
      split; [lia|]. destruct W as (Size & Spans). cbn [has_room].
      apply (spans_nth _ (AtLeast 0) _ _ (rank (listed (tops (source t))) (card_at t Under)))
        in Spans; [|lia].
      destruct nth as [[]|]; try easy. cbn [between Nat.add] in Spans. lia. }
    pose (allowed := map fst (filter (fun '(gaps, moves) =>
      if in_dec move_eq_dec (from t, to t) moves then has_room gaps u else false) answers)).
    assert (Here : In gaps allowed).
    { apply (in_map fst _ (gaps, moves)), filter_In. split; [easy|]. now destruct in_dec. }
    exists {| kind := sketch_of first_tagging t; regions := allowed; noted := [] |}.
    split; [|repeat split; now exists gaps]. apply Sub, in_flat_map. exists (from t, to t, u). split.
    - repeat apply in_prod; [destruct (from t)|destruct (to t)|apply in_seq; lia]; simpl; auto.
    - cbv zeta. fold allowed. rewrite <- Ranks. destruct allowed; [easy|]. now apply in_tagged.
  Qed.
End Cycle.
