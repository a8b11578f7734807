(** Edges: the kinds of move that a cycle can have.

    A tagging sums up each stack as a tag. Under it, each turn has a sketch: its move, with the order
    and the tags of four cards. Some edges cover a cycle if they have the sketch of each of its turns.
    Every step of the checker keeps that true, so if no edge is left there is no cycle. *)

From Coq Require Import Arith Bool Lia List NArith.
From Immobilizer Require Import Puzzle Basics Cycle Trie Shape Format.
Import ListNotations.

(** * The four cards of a move *)

(** The card that moves, the one that it uncovers, the one that it covers, and the third top. *)
Inductive place := Top | Under | Onto | Alone.
Definition places := [Top; Under; Onto; Alone].

Lemma in_places x : In x places.
Proof. destruct x; simpl; auto. Qed.

Record four A := Four { top : A; under : A; onto : A; alone : A }.
Arguments Four {A}.
Arguments top {A}.
Arguments under {A}.
Arguments onto {A}.
Arguments alone {A}.

Definition get {A} (f : four A) x :=
  match x with Top => top f | Under => under f | Onto => onto f | Alone => alone f end.
Definition tabulate {A} (f : place -> A) := Four (f Top) (f Under) (f Onto) (f Alone).

Lemma get_tabulate {A} (f : place -> A) x : get (tabulate f) x = f x.
Proof. now destruct x. Qed.

Definition stack_at j k x := match x with Top | Under => j | Onto => k | Alone => other j k end.

(** Puts in the order left, middle, right what belongs to stacks [j], [k] and the other. *)
Definition arrange {A} j k (x y z : A) :=
  match j, k with
  | L, M => (x, y, z) | L, _ => (x, z, y)
  | M, L => (y, x, z) | M, _ => (z, x, y)
  | R, L => (y, z, x) | R, _ => (z, y, x)
  end.

Definition of_tops {A} j k (f : four A) := arrange j k (top f) (onto f) (alone f).

Lemma arrange_parts {A} (f : stack -> A) j k : j <> k ->
  arrange j k (f j) (f k) (f (other j k)) = (f L, f M, f R).
Proof. now destruct j, k. Qed.

(** * Edges *)

(** A tag has the Rust checker's number. It is ground if it is an empty stack or a floor. *)
Record tag := { code : N; is_ground : bool }.

Record sketch := {
  giver : stack;
  taker : stack;
  ranks : four nat;
  before : triple;  (** the shape of the tops *)
  after : triple;
  shown : four tag;
  pushed : tag  (** the tag that the moved card gets *)
}.

(** The note is for an [EachCard] step, which wants to know where its card can be when the steps
    inside it are done. It lists places of edges of the coarser graph. *)
Definition note := list key.

Record edge := { kind : sketch; regions : list region; noted : note }.

Definition stack_number k : N := match k with L => 0 | M => 1 | R => 2 end.

Definition cell_key k (lower upper : tag) := key_of [stack_number k; code lower; code upper].
Definition node_key '((a, b, c) : tag * tag * tag) (shape : triple) :=
  key_of (code a :: code b :: code c :: map N.of_nat (listed shape)).

Definition popped_key s := cell_key (giver s) (under (shown s)) (top (shown s)).
Definition pushed_key s := cell_key (taker s) (onto (shown s)) (pushed s).
Definition source_key s := node_key (of_tops (giver s) (taker s) (shown s)) (before s).
Definition target_key s :=
  node_key (arrange (giver s) (taker s) (under (shown s)) (pushed s) (alone (shown s))) (after s).

Definition edge_key s :=
  let row {A} (f : A -> N) (cards : four A) :=
    let '(a, b, c) := of_tops (giver s) (taker s) cards in [f a; f b; f c; f (under cards)] in
  key_of (row code (shown s) ++ row N.of_nat (ranks s) ++ map stack_number [giver s; taker s]).

(** * The sketch of a turn *)

Definition tagging := stack -> pile -> tag.

Definition pile_at t x :=
  part match x with Under => target t | _ => source t end (stack_at (from t) (to t) x).
Definition card_at t x := head (pile_at t x).
Definition rank_at t x := rank (map (card_at t) places) (card_at t x).
Definition tops (s : position) : triple := each head s.

Definition sketch_of (T : tagging) t := {|
  giver := from t;
  taker := to t;
  ranks := tabulate (rank_at t);
  before := shape_of (tops (source t));
  after := shape_of (tops (target t));
  shown := tabulate (fun x => T (stack_at (from t) (to t) x) (pile_at t x));
  pushed := T (to t) (part (target t) (to t))
|}.

Definition node_of (T : tagging) (s : position) :=
  node_key (T L (part s L), T M (part s M), T R (part s R)) (shape_of (tops s)).

Lemma source_key_of T t : legal t -> source_key (sketch_of T t) = node_of T (source t).
Proof.
  intros (Two & _). unfold node_of.
  now rewrite <- (arrange_parts (fun k => T k (part (source t) k)) _ _ Two).
Qed.

Lemma target_key_of T t : legal t -> target_key (sketch_of T t) = node_of T (target t).
Proof.
  intros (Two & _ & _ & _ & _ & Same). unfold node_of.
  now rewrite <- (arrange_parts (fun k => T k (part (target t) k)) _ _ Two), Same.
Qed.

Lemma among_four t x : In (card_at t x) (0 :: map (card_at t) places).
Proof. right. apply in_map, in_places. Qed.

Lemma rank_at_less t x y : (rank_at t x <? rank_at t y) = (card_at t x <? card_at t y).
Proof. apply rank_less, among_four. Qed.

Lemma rank_at_positive t x : (0 <? rank_at t x) = (0 <? card_at t x).
Proof. apply rank_positive, among_four. Qed.

Lemma tops_source t : legal t -> tops (source t) = of_tops (from t) (to t) (tabulate (card_at t)).
Proof. intros (Two & _). destruct t as [[] [] [[]] ?]; easy. Qed.

Lemma tops_target t : legal t ->
  tops (target t) = arrange (from t) (to t) (card_at t Under) (card_at t Top) (card_at t Alone).
Proof.
  intros (Two & x & o & Pop & Push & Same). unfold card_at, pile_at, stack_at. rewrite Pop, <- Same.
  destruct t as [[] [] ? [[]]]; try easy; simpl in Push; now rewrite Push.
Qed.

(** * Covering a cycle *)

Section Cover.
  Context {p n} (C : cycle p n).

  Lemma seen_at t x : C t -> seen C (stack_at (from t) (to t) x) (pile_at t x).
  Proof. intros T. destruct x; now apply seen_source || apply seen_target. Qed.

  Lemma card_at_range t x :
    C t -> pile_at t x = [] /\ card_at t x = 0 \/ pile_at t x <> [] /\ 0 < card_at t x <= n.
  Proof.
    intros (_ & Range)%(seen_at t x)%seen_cards. unfold card_at.
    destruct (pile_at t x); [now left|right]. split; [easy|]. apply Range. now left.
  Qed.

  Lemma turn_view t : C t -> is_view n (tops (source t)).
  Proof.
    intros (_ & P & G & _)%turn_allowed. generalize (placement_view _ _ P G).
    now destruct (source t) as [[]].
  Qed.

  (** The tagging knows the floors and the empty stacks for what they are. *)
  Definition grounded (T : tagging) := forall k l, length l = depth C k -> is_ground (T k l) = true.

  (** [Note] is whatever an enclosing [EachCard] step wants of the notes. *)
  Definition describes T (Note : turn -> note -> Prop) e t :=
    kind e = sketch_of T t /\ Note t (noted e) /\
    exists gaps, In gaps (regions e) /\ within n (tops (source t)) gaps.

  Definition covers T Note (edges : list edge) :=
    forall t, C t -> exists e, In e edges /\ describes T Note e t.
End Cover.
