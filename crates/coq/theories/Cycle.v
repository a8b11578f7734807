(** A policy that always has a move wins unless some cycle of states misses the goal.

    Labels will depend on the stack that a card came from, so here each card remembers that. There
    are still finitely many such positions, so a run that is long enough repeats one.

    On a cycle, the cards that never move lie at the bottom. Every card above them is both put down
    and taken up again by moves of the cycle. *)

From Coq Require Import Arith Lia List.
From Immobilizer Require Import Puzzle Basics.
Import ListNotations.

(** Each card comes with the stack that it last left. *)
Definition pile := list (nat * stack).
Definition position : Type := pile * pile * pile.

Definition cards (l : pile) := map fst l.
Definition head (l : pile) := hd 0 (cards l).
Definition forget (s : position) : state := each cards s.

Record turn := { from : stack; to : stack; source : position; target : position }.

Definition legal t := from t <> to t /\ exists x origin,
  part (source t) (from t) = (x, origin) :: part (target t) (from t) /\
  part (target t) (to t) = (x, from t) :: part (source t) (to t) /\
  part (target t) (other (from t) (to t)) = part (source t) (other (from t) (to t)).

Definition allowed p n t :=
  legal t /\ placement n (forget (source t)) /\ forget (source t) <> goal n /\
  In (from t, to t) (decide p n (forget (source t))).

(** All that is ever used of a cycle. [depth] counts the cards of a stack that never move. *)
Record cycle (p : policy) (n : nat) := {
  turns :> turn -> Prop;
  depth : stack -> nat;
  turn_allowed : forall t, turns t -> allowed p n t;
  next_turn : forall t, turns t -> exists u, turns u /\ source u = target t;
  connected : forall P : position -> Prop, (forall t, turns t -> P (source t) -> P (target t)) ->
    forall t u, turns t -> turns u -> P (source t) -> P (source u);
  depth_least : forall k t, turns t -> depth k <= length (part (source t) k);
  depth_reached : forall k, exists t, turns t /\ length (part (source t) k) = depth k
}.
Arguments depth {p n}.

(** * From a run to a cycle *)

Section Run.
  Variables (p : policy) (n : nat).

  (** The turns that lead from [s] to a position, the last one first. *)
  Inductive walk (s : position) : list turn -> position -> Prop :=
  | stay : walk s [] s
  | advance l t : walk s l (source t) -> allowed p n t -> walk s (t :: l) (target t).

  Lemma walk_turns s l e : walk s l e ->
    (l = [] /\ e = s \/ exists u, In u l /\ source u = s) /\
    forall t, In t l -> allowed p n t /\ (target t = e \/ exists u, In u l /\ source u = target t).
  Proof.
    induction 1 as [|l t _ (First & IH) A]; [split; [now left|easy]|]. split.
    - right. destruct First as [(_ & E)|(u & I & E)]; [exists t|exists u]; simpl; auto.
    - intros u [<-|(B & Next)%IH]; [auto|]. split; [easy|right].
      destruct Next as [E|(v & I & E)]; [exists t|exists v]; simpl; auto.
  Qed.

  Lemma walk_keeps (P : position -> Prop) s l e : walk s l e ->
    (forall t, In t l -> P (source t) -> P (target t)) ->
    (P s -> P e) /\ forall t, In t l -> (P s -> P (source t)) /\ (P (source t) -> P e).
  Proof.
    induction 1 as [|l t _ IH _]; [easy|]. intros Keeps.
    destruct IH as (Whole & Parts); [auto with datatypes|]. pose proof (Keeps t (in_eq _ _)).
    split; [auto|]. intros u [<-|I%Parts]; tauto.
  Qed.

  Lemma least (f : turn -> nat) t l : {u | In u (t :: l) /\ forall v, In v (t :: l) -> f u <= f v}.
  Proof.
    revert t. induction l as [|w l IH]; intros t; [exists t; split; [now left|now intros v [<-|[]]]|].
    destruct (IH w) as (u & I & Least), (le_lt_dec (f t) (f u)); [exists t|exists u];
      (split; [auto with datatypes|]); intros v [<-|J%Least]; lia.
  Qed.

  Lemma closed_walk s t l : walk s (t :: l) s -> cycle p n.
  Proof.
    intros W. destruct (walk_turns _ _ _ W) as (First & Turns).
    pose (lowest k := least (fun u => length (part (source u) k)) t l).
    exists (fun u => In u (t :: l)) (fun k => length (part (source (proj1_sig (lowest k))) k)).
    - now intros u I%Turns.
    - intros u (_ & [->|Next])%Turns; [now destruct First as [[]|]|easy].
    - intros P Keeps u v I J. destruct (walk_keeps P _ _ _ W Keeps) as (_ & Parts).
      apply Parts in I, J. tauto.
    - intros k. apply (proj2_sig (lowest k)).
    - intros k. exists (proj1_sig (lowest k)). split; [apply (proj2_sig (lowest k))|easy].
  Qed.

  Lemma remember j k s e : move (j, k) (forget s) = Some e ->
    exists s', forget s' = e /\ legal {| from := j; to := k; source := s; target := s' |}.
  Proof.
    destruct s as [[l m] r], j, k; try easy;
      [destruct l as [|[x o] l] | destruct l as [|[x o] l] | destruct m as [|[x o] m]
      | destruct m as [|[x o] m] | destruct r as [|[x o] r] | destruct r as [|[x o] r]];
      try easy; intros [= <-];
      [exists (l, (x, L) :: m, r) | exists (l, m, (x, L) :: r) | exists ((x, M) :: l, m, r)
      | exists (l, m, (x, M) :: r) | exists ((x, R) :: l, m, r) | exists (l, (x, R) :: m, r)];
      (split; [easy|split; [easy|now exists x, o]]).
  Qed.

  Lemma finitely_many : exists all, forall s, placement n (forget s) -> In s all.
  Proof.
    assert (Piles : forall size, exists all, forall l : pile,
      length (cards l) <= size -> (forall x, In x (cards l) -> 0 < x <= n) -> In l all).
    { induction size as [|size (all & IH)]; [exists [[]]; intros [|]; simpl; [auto|lia]|].
      exists ([] :: flat_map (fun c => map (cons c) all) (list_prod (seq 1 n) [L; M; R])).
      intros [|[x o] l] Short Cards; [now left|right]. apply in_flat_map. exists (x, o). split.
      - apply in_prod; [apply in_seq; specialize (Cards x (in_eq _ _)); lia|destruct o; simpl; auto].
      - apply in_map, IH; [now apply le_S_n|]. intros y I. apply Cards. now right. }
    destruct (Piles n) as (all & All). exists (list_prod (list_prod all all) all).
    intros [[l m] r] P. destruct (placement_facts _ _ _ _ P) as (_ & _ & Size).
    repeat apply in_prod; (apply All; [lia|]); intros x I; apply (placed_cards _ _ _ P);
      [exists L|exists M|exists R]; exact I.
  Qed.

  Definition has_move s :=
    decide p n s <> [] /\ forall m, In m (decide p n s) -> exists t, move m s = Some t.

  Theorem wins_without_cycle :
    (forall s, placement n s -> s <> goal n -> has_move s) -> (cycle p n -> False) ->
    forall s, placement n s -> exists k, wins p n k s.
  Proof.
    intros Moves Acyclic. destruct finitely_many as (all & All).
    assert (Run : forall k s past, placement n (forget s) -> NoDup past -> incl past all ->
      (forall v, In v past -> exists t l, walk v (t :: l) s) ->
      length all < length past + k -> wins p n k (forget s)).
    { induction k as [|k IH]; intros s past P Once Known Walks Long.
      { pose proof (NoDup_incl_length Once Known). lia. }
      assert ({forget s = goal n} + {forget s <> goal n}) as [G|G] by repeat decide equality;
        [now left|right].
      destruct (Moves _ P G) as (Some_move & Legal). split; [easy|]. intros [i j] I.
      destruct (Legal _ I) as (e & E). exists e. split; [easy|].
      destruct (remember _ _ _ _ E) as (s' & <- & T). set (t := Build_turn i j s s') in T.
      assert (A : allowed p n t) by easy. apply (IH s' (s :: past)).
      - exact (move_keeps_cards _ _ _ _ E P).
      - constructor; [|easy]. intros (u & l & W)%Walks. exact (Acyclic (closed_walk _ _ _ W)).
      - apply incl_cons; auto.
      - intros v [<-|(u & l & W)%Walks]; exists t; eexists; apply (advance _ _ t); eauto using stay.
      - simpl. lia. }
    intros [[l m] r] P. exists (S (length all)).
    assert (E : forget (each (map (fun x => (x, L))) (l, m, r)) = (l, m, r)).
    { unfold forget, cards. simpl. now rewrite !map_map, !map_id. }
    rewrite <- E in *. apply (Run _ _ []); auto using NoDup_nil; easy.
  Qed.
End Run.

(** * What every cycle does *)

Section Facts.
  Context {p n} (C : cycle p n).

  Lemma turn_legal t : C t -> legal t.
  Proof. apply turn_allowed. Qed.

  Lemma turn_placement t : C t -> placement n (forget (source t)).
  Proof. apply turn_allowed. Qed.

  (** A number that never rises is the same all round. *)
  Lemma constant {A} (le : A -> A -> Prop) (f : position -> A) :
    (forall x, le x x) -> (forall x y z, le x y -> le y z -> le x z) ->
    (forall t, C t -> le (f (target t)) (f (source t))) ->
    forall t u, C t -> C u -> le (f (source u)) (f (source t)).
  Proof.
    intros ? ? ? t u T U. apply (connected _ _ C (fun s => le (f s) (f (source t)))) with t; eauto.
  Qed.

  (** Stack [k] is [l] at some time. *)
  Definition seen k l := exists t, C t /\ part (source t) k = l.

  Lemma seen_source t k : C t -> seen k (part (source t) k).
  Proof. now exists t. Qed.

  Lemma seen_target t k : C t -> seen k (part (target t) k).
  Proof. intros (u & U & <-)%next_turn. now exists u. Qed.

  Lemma seen_depth k l : seen k l -> depth C k <= length l.
  Proof. intros (t & T & <-). now apply depth_least. Qed.

  Lemma seen_cards k l : seen k l -> NoDup (cards l) /\ forall x, In x (cards l) -> 0 < x <= n.
  Proof.
    intros (t & P%turn_placement & <-). rewrite <- (part_each cards).
    split; [apply (placed_once _ _ P)|]. intros x I. apply (placed_cards _ _ _ P). now exists k.
  Qed.

  Definition pushes t k c l := C t /\ to t = k /\ part (source t) k = l /\ part (target t) k = c :: l.
  Definition pops t k c l := C t /\ from t = k /\ part (source t) k = c :: l /\ part (target t) k = l.

  Lemma turn_cases t k : C t ->
    part (target t) k = part (source t) k \/
    (exists c, pushes t k c (part (source t) k)) \/ exists c, pops t k c (part (target t) k).
  Proof.
    intros T. destruct (turn_legal _ T) as (Two & x & o & Pop & Push & Same).
    destruct (three_stacks _ _ Two) as (_ & _ & Three). unfold pushes, pops.
    destruct (Three k) as [->|[->| ->]]; eauto 8.
  Qed.

  Lemma pushed_and_popped k c l : seen k (c :: l) -> depth C k <= length l ->
    (exists t, pushes t k c l) /\ exists t, pops t k c l.
  Proof.
    intros (t & T & E) Above. destruct (depth_reached _ _ C k) as (low & Low & Short).
    pose (holds (s : position) := exists above, part s k = above ++ c :: l).
    assert (Here : holds (source t)) by now exists [].
    assert (There : ~ holds (source low)).
    { intros (above & F). rewrite F in Short. clear -Short Above.
      enough (length l < length (above ++ c :: l)) by lia. clear. induction above; simpl; lia. }
    split.
    - apply (connected _ _ C (fun s => holds s -> exists t, pushes t k c l)) with low t; try easy.
      intros u U IH (above & F). destruct (turn_cases u k U) as [G|[(d & G)|(d & G)]].
      + apply IH. exists above. congruence.
      + pose proof G as (_ & _ & _ & H). rewrite H in F. destruct above; injection F as -> F.
        * exists u. now rewrite <- F.
        * apply IH. now exists above.
      + apply IH. exists (d :: above). destruct G as (_ & _ & -> & _). now rewrite F.
    - enough (holds (source low) \/ exists t, pops t k c l) by tauto.
      apply (connected _ _ C (fun s => holds s \/ exists t, pops t k c l)) with t; auto.
      intros u U [(above & F)|]; [|auto]. destruct (turn_cases u k U) as [G|[(d & G)|(d & G)]].
      + left. exists above. congruence.
      + left. exists (d :: above). destruct G as (_ & _ & _ & ->). now rewrite F.
      + pose proof G as (_ & _ & H & _). rewrite H in F. destruct above; injection F as -> F.
        * right. exists u. now rewrite <- F.
        * left. now exists above.
  Qed.

  Lemma push_is_popped t : C t ->
    exists u c, pushes t (to t) c (part (source t) (to t)) /\ pops u (to t) c (part (source t) (to t)).
  Proof.
    intros T. destruct (turn_legal _ T) as (_ & x & _ & _ & Push & _).
    pose proof (seen_target t (to t) T) as S. rewrite Push in S.
    apply pushed_and_popped in S as (_ & u & U); [now exists u, (x, from t)|now apply depth_least].
  Qed.

  Lemma pop_was_pushed t : C t ->
    exists u, C u /\ to u = from t /\ part (source u) (from t) = part (target t) (from t) /\
              part (target u) (from t) = part (source t) (from t).
  Proof.
    intros T. destruct (turn_legal _ T) as (_ & x & o & Pop & _).
    pose proof (seen_source t (from t) T) as S. rewrite Pop in *.
    apply pushed_and_popped in S as ((u & U) & _); [now exists u|now apply seen_depth, seen_target].
  Qed.

  (** Every stack is built up from the cards that never move, by the cycle's own turns. *)
  Lemma built_up (Q : stack -> pile -> Prop) :
    (forall t k, C t -> length (part (source t) k) = depth C k -> Q k (part (source t) k)) ->
    (forall t, C t -> Q (to t) (part (source t) (to t)) -> Q (to t) (part (target t) (to t))) ->
    forall k l, seen k l -> Q k l.
  Proof.
    intros Ground Push k l. induction l as [|c l IH]; intros S; pose proof (seen_depth _ _ S) as D.
    - destruct S as (t & T & E). rewrite <- E. apply Ground; [easy|]. rewrite E. simpl in *. lia.
    - destruct (le_lt_dec (depth C k) (length l)) as [Above|Floor].
      + destruct (pushed_and_popped _ _ _ S Above) as ((t & T & <- & E & <-) & _).
        apply Push; [easy|]. rewrite E. apply IH. now exists t.
      + destruct S as (t & T & E). rewrite <- E. apply Ground; [easy|]. rewrite E. simpl in *. lia.
  Qed.
End Facts.
