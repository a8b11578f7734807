(** Finite maps whose keys are lists of binary numbers, and the sets and groups made of them. *)

From Coq Require Import List PArith.
Import ListNotations.

Definition key := list positive.

(** A node branches on the next bit of a number; [ended] goes on with the next number. *)
Inductive trie (A : Type) := Leaf | Node (zero one ended : trie A) (value : option A).
Arguments Leaf {A}.
Arguments Node {A}.

Fixpoint descend {A} (p : positive) (t : trie A) :=
  match t with
  | Leaf => Leaf
  | Node zero one ended _ =>
      match p with xO q => descend q zero | xI q => descend q one | xH => ended end
  end.

Fixpoint find {A} (k : key) (t : trie A) :=
  match k with
  | p :: k => find k (descend p t)
  | [] => match t with Leaf => None | Node _ _ _ value => value end
  end.

Fixpoint graft {A} (p : positive) (new t : trie A) :=
  match t, p with
  | Leaf, xO q => Node (graft q new Leaf) Leaf Leaf None
  | Leaf, xI q => Node Leaf (graft q new Leaf) Leaf None
  | Leaf, xH => Node Leaf Leaf new None
  | Node zero one ended value, xO q => Node (graft q new zero) one ended value
  | Node zero one ended value, xI q => Node zero (graft q new one) ended value
  | Node zero one _ value, xH => Node zero one new value
  end.

Fixpoint add {A} (k : key) (v : A) (t : trie A) :=
  match k, t with
  | p :: k, _ => graft p (add k v (descend p t)) t
  | [], Leaf => Node Leaf Leaf Leaf (Some v)
  | [], Node zero one ended _ => Node zero one ended (Some v)
  end.

Lemma descend_leaf {A} p : descend p (@Leaf A) = Leaf.
Proof. now destruct p. Qed.

Lemma descend_graft {A} (new : trie A) : forall p q t,
  descend p (graft q new t) = if Pos.eqb p q then new else descend p t.
Proof. induction p; intros [] []; simpl; rewrite ?IHp, ?descend_leaf; reflexivity. Qed.

Lemma find_added {A} (v : A) : forall k t, find k (add k v t) = Some v.
Proof. induction k; intros t; [now destruct t|]. simpl. now rewrite descend_graft, Pos.eqb_refl. Qed.

Lemma find_add {A} (v : A) : forall j k t, j = k \/ find j (add k v t) = find j t.
Proof.
  induction j as [|p j IH]; intros [|q k] t; [now left|right; now destruct q, t| |].
  { right. destruct p, t; simpl; now rewrite ?descend_leaf. }
  simpl. rewrite descend_graft. destruct (Pos.eqb_spec p q) as [->|]; [|now right].
  destruct (IH k (descend q t)) as [->|]; auto.
Qed.

Definition find_or {A} (default : A) k t := match find k t with Some v => v | None => default end.

Fixpoint values {A} (t : trie A) (rest : list A) :=
  match t with
  | Leaf => rest
  | Node zero one ended value =>
      values zero (values one (values ended match value with Some v => v :: rest | None => rest end))
  end.

Lemma in_values {A} (v : A) k : forall t rest, find k t = Some v -> In v (values t rest).
Proof.
  assert (Keeps : forall t rest, In v rest -> In v (values t rest)).
  { induction t as [|? ? ? ? ? ? []]; simpl; auto 6 with datatypes. }
  induction k as [|p k IH]; simpl.
  - intros [] rest [= ->]. simpl. auto with datatypes.
  - induction p; intros [] rest; try apply IH; simpl; auto.
Qed.

(** * Sets *)

Definition has {A} k (t : trie A) := match find k t with Some _ => true | None => false end.

Definition set_of {A} (f : A -> key) (l : list A) :=
  fold_left (fun t x => let k := f x in if has k t then t else add k tt t) l Leaf.

Lemma has_set_of {A} (f : A -> key) l x : In x l -> has (f x) (set_of f l) = true.
Proof.
  unfold set_of. rewrite in_rev, <- fold_left_rev_right.
  induction (rev l) as [|y r IH]; [easy|]. simpl. set (t := fold_right _ _ r) in *.
  intros [->|I%IH]; [destruct (has (f x) t) eqn:E|destruct (has (f y) t)]; try easy; unfold has.
  - now rewrite find_added.
  - destruct (find_add tt (f x) (f y) t) as [->| ->]; [now rewrite find_added|easy].
Qed.

(** * Groups *)

Definition group {A B} (f : A -> key) (g : A -> B) (l : list A) :=
  fold_left (fun t x => let k := f x in add k (g x :: find_or [] k t) t) l Leaf.

Lemma in_group {A B} (f : A -> key) (g : A -> B) l x :
  In x l -> In (g x) (find_or [] (f x) (group f g l)).
Proof.
  unfold group. rewrite in_rev, <- fold_left_rev_right.
  induction (rev l) as [|y r IH]; [easy|]. simpl. set (t := fold_right _ _ r) in *.
  intros [->|I%IH]; unfold find_or at 1; [rewrite find_added; now left|].
  destruct (find_add (g y :: find_or [] (f y) t) (f x) (f y) t) as [E| ->]; [|easy].
  rewrite <- E, find_added. now right.
Qed.
