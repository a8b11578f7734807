(** A certificate, field for field as its JSON has it, and the answers of the checker. *)

From Coq Require Import List NArith ZArith.
From Immobilizer Require Import Trie.
Import ListNotations.

Inductive deck_end := Least | Greatest.
Inductive induction := Rising | Falling.

(** A colouring of the cards, and a finite automaton that reads each stack from the bottom up. *)
Record tags := { marks : nat; automaton : list (list N) }.

(** Values for some cells, nodes or edges. *)
Definition table := list (key * Z).

Definition key_of (numbers : list N) : key := map N.succ_pos numbers.
Definition cell (k under top : N) (value : Z) := (key_of [k; under; top], value).
Definition node (a b c p q r : N) (value : Z) := (key_of [a; b; c; p; q; r], value).
Definition edge (a b c d p q r s from to : N) (value : Z) :=
  (key_of [a; b; c; d; p; q; r; s; from; to], value).

Inductive steps :=
| Done
| Refine (at_end : deck_end) (finer : tags) (rest : steps)
| Measure (weights potentials : table) (rest : steps)
| EachCard (finer : tags) (order : induction) (assume : table) (inner rest : steps).

Record certificate := { gap_caps : nat * nat * nat; all_steps : steps }.

(** Those of the Rust checker. [TooLarge] here means that a search ran out of fuel. *)
Inductive rejection := NoMove | Automaton | Rises | Unshown | EdgesLeft (count : N) | TooLarge.

Inductive result (A : Type) := Ok (value : A) | Rejected (reason : rejection).
Arguments Ok {A}.
Arguments Rejected {A}.

Definition bind {A B} (r : result A) (f : A -> result B) :=
  match r with Ok x => f x | Rejected reason => Rejected reason end.

Lemma ok_inj {A} (x y : A) : Ok x = Ok y -> x = y.
Proof. now intros [=]. Qed.

Lemma bind_ok {A B} r (f : A -> result B) y : bind r f = Ok y -> exists x, r = Ok x /\ f x = Ok y.
Proof. destruct r; [eauto|easy]. Qed.

(** Joins the lists that [f] gives, unless it rejects something. *)
Fixpoint gather {A B} (f : A -> result (list B)) (l : list A) :=
  match l with
  | [] => Ok []
  | x :: l => bind (f x) (fun first => bind (gather f l) (fun rest => Ok (first ++ rest)))
  end.

Lemma gather_ok {A B} (f : A -> result (list B)) x : forall l all,
  gather f l = Ok all -> In x l -> exists some, f x = Ok some /\ incl some all.
Proof.
  induction l as [|y l IH]; [easy|]. intros all (first & F & (rest & R & [= <-])%bind_ok)%bind_ok.
  intros [->|(some & E & I)%(IH _ R)]; eauto with datatypes.
Qed.

(** Reads a table. A later entry replaces an earlier one with the same [name]. *)
Definition look_up (name : key -> key) (entries : table) : key -> option Z :=
  let t := fold_left (fun t '(k, v) => add (name k) v t) entries Leaf in fun k => find k t.

Definition or_zero (value : option Z) := match value with Some z => z | None => 0%Z end.
