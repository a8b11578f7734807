(** Strikes the edges that lower a ranking function which no edge raises.

    Give a position the weights of all its cells, plus the potential of its node. Round a cycle that
    sum comes back to where it was. So if no turn raises it, none lowers it. *)

From Coq Require Import Lia List ZArith.
From Immobilizer Require Import Puzzle Basics Cycle Trie Format Edge Prune.
Import ListNotations.
Local Open Scope Z_scope.

Section Measure.
  (** By the number of a cell, and of a node. *)
  Variables weights potentials : key -> option Z.

  Definition rise a :=
    or_zero (weights [pushed_cell a]) + or_zero (potentials [finish a])
    - (or_zero (weights [popped_cell a]) + or_zero (potentials [start a])).

  (** The measure applies to a component if that has a node with a potential. *)
  Definition lower (arcs : list arc) : result (list (list arc)) :=
    if forallb (fun a => if potentials [start a] then false else true) arcs then Ok [arcs]
    else if forallb (fun a => rise a <=? 0) arcs then Ok (prune (filter (fun a => rise a =? 0) arcs))
    else Rejected Rises.

  Context {p n} (C : cycle p n) (T : tagging) (Note : turn -> note -> Prop) (names : numbers).
  Hypothesis Grounded : grounded C T.

  Fixpoint weight k (l : pile) :=
    match l with
    | [] => 0
    | _ :: rest => or_zero (weights [cell_of T names k rest l]) + weight k rest
    end.

  Definition measure (s : position) :=
    weight L (part s L) + weight M (part s M) + weight R (part s R)
    + or_zero (potentials [of_node names (node_of T s)]).

  Lemma rise_of_turn a t : C t -> stands_for (n := n) T Note names a t ->
    rise a = measure (target t) - measure (source t).
  Proof.
    intros Turn S. unfold rise, measure. destruct (arc_ends _ _ _ _ _ _ Turn S) as (-> & ->).
    destruct (arc_parts _ _ _ _ _ S) as (-> & -> & _), (turn_legal _ _ Turn)
      as (Two & x & o & Pop & Push & Same).
    destruct (from t), (to t); try easy; cbn [other] in Same; rewrite Pop, Push, Same; cbn [weight];
      lia.
  Qed.

  Theorem lower_sound arcs components : lower arcs = Ok components ->
    holds_cycle C T Note names arcs -> one_holds_cycle C T Note names components.
  Proof.
    unfold lower. destruct forallb; [intros <-%ok_inj; exists arcs; simpl; auto|].
    destruct forallb eqn:Never; [|discriminate]. rewrite forallb_forall in Never.
    intros <-%ok_inj Holds.
    assert (Same : forall t u, C t -> C u -> measure (source u) <= measure (source t)).
    { apply (constant C Z.le); try lia. intros t Turn.
      destruct (Holds _ Turn) as (a & I%Never%Z.leb_le & S%(rise_of_turn _ _ Turn)). lia. }
    apply prune_sound; [easy|]. intros t Turn. destruct (Holds _ Turn) as (a & I & S).
    exists a. split; [|easy]. apply filter_In. split; [easy|]. rewrite (rise_of_turn _ _ Turn S).
    destruct (next_turn _ _ C _ Turn) as (u & U & <-).
    apply Z.eqb_eq. generalize (Same _ _ Turn U), (Same _ _ U Turn). lia.
  Qed.
End Measure.
