(** Searches about which nothing is proved. Either the checker tests their answers, or any answer
    would be sound. A fault here could only make it refuse a good certificate. *)

From Coq Require Import List NArith.
From Immobilizer Require Import Trie.
Import ListNotations.

(** Bounds the depth of each recursion. No graph that the Rust checker takes has more edges. *)
Definition fuel := N.to_nat (2 ^ 21).
#[global] Opaque fuel.

(** Numbers the keys of [l] from 2, since short keys are faster. Any other key has number 1. *)
Definition numbering {A} (f : A -> key) (l : list A) : key -> positive :=
  let enter '(next, t) x :=
    let k := f x in if has k t then (next, t) else (Pos.succ next, add k next t) in
  let t := snd (fold_left enter l (2%positive, Leaf)) in
  fun k => find_or xH k t.

Section DepthFirst.
  Context {A : Type} (name : A -> key) (next : A -> list A).

  (** Gives [mark] to whatever [x] reaches that has none yet, and lists it, last finished first. *)
  Fixpoint visit (fuel : nat) (mark : positive) (found : trie positive * list A) (x : A) :=
    match fuel with
    | O => found
    | S fuel =>
        let '(marks, order) := found in
        let k := name x in
        if has k marks then found else
        let '(marks, order) := fold_left (visit fuel mark) (next x) (add k mark marks, order) in
        (marks, x :: order)
    end.

  Definition depth_first (starts : list A) := fold_left (visit fuel xH) starts (Leaf, []).
End DepthFirst.

(** The function from a node to its neighbours. *)
Definition adjacency {A} (source target : A -> positive) (arcs : list A) :=
  let t := group (fun a => [source a]) target arcs in fun v => find_or [] [v] t.

(** Kosaraju's algorithm: numbers the strongly connected components in topological order. *)
Definition kosaraju {A} (source target : A -> positive) (arcs : list A) : positive -> positive :=
  let name v := [v] in
  let order := snd (depth_first name (adjacency source target arcs) (map source arcs)) in
  let backward := adjacency target source arcs in
  let collect '(mark, found) v := (Pos.succ mark, visit name backward fuel mark found v) in
  let marks := fst (snd (fold_left collect order (xH, (Leaf, [])))) in
  fun v => find_or xH [v] marks.
