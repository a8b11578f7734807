(** What rules may do in all the views of a region: abstract interpretation with intervals.

    Each top, and n + 1, is a sum of the distances between neighbouring levels. So a number is a
    multiple of each distance, plus constants and remainders, and its range can be read off. *)

From Coq Require Import Bool Lia List ZArith.
From Immobilizer Require Import Puzzle Basics Shape Rules.
Import ListNotations.
Local Open Scope Z_scope.

(** * Intervals *)

(** [None] is no bound. *)
Definition interval : Type := option Z * option Z.

Definition inside '((low, high) : interval) z :=
  match low with Some b => b <= z | None => True end /\
  match high with Some b => z <= b | None => True end.

Definition point z : interval := (Some z, Some z).
Definition negate '((low, high) : interval) : interval := (option_map Z.opp high, option_map Z.opp low).
Definition plus (i j : interval) : interval :=
  let add x y := match x, y with Some x, Some y => Some (x + y) | _, _ => None end in
  (add (fst i) (fst j), add (snd i) (snd j)).

Lemma inside_negate i x z : inside i x -> z = - x -> inside (negate i) z.
Proof. destruct i as [[] []]; simpl; lia. Qed.

Lemma inside_plus i j x y z : inside i x -> inside j y -> z = x + y -> inside (plus i j) z.
Proof. destruct i as [[] []], j as [[] []]; simpl; lia. Qed.

(** The signs that a member may have. *)
Definition signs '((low, high) : interval) :=
  let low := match low with Some b => b | None => -1 end in
  let high := match high with Some b => b | None => 1 end in
  filter (fun sign => (Z.sgn low <=? sign) && (sign <=? Z.sgn high)) [-1; 0; 1].

Lemma in_signs i z : inside i z -> In (Z.sgn z) (signs i).
Proof.
  destruct i as [low high]. intros I. apply filter_In. split; [destruct z; simpl; auto|].
  rewrite andb_true_iff, !Z.leb_le. destruct low, high; unfold inside in I; lia.
Qed.

(** * The rules in a region *)

Section Region.
  Variables (shape : triple) (gaps : region).

  (** What one more card in gap [i] adds to a number, remainders aside. *)
  Fixpoint slope x (i : nat) :=
    match x with
    | TopOf k => if (i <? part shape k)%nat then 1 else 0
    | Cards => 1
    | Negate x => - slope x i
    | Add x y => slope x i + slope y i
    | Subtract x y => slope x i - slope y i
    | Literal _ | Remainder _ _ => 0
    end.

  (** The range of what the slopes leave out. *)
  Fixpoint offset x : interval :=
    match x with
    | Literal z => point z
    | TopOf _ => point 0
    | Cards => point (-1)
    | Negate x => negate (offset x)
    | Add x y => plus (offset x) (offset y)
    | Subtract x y => plus (offset x) (negate (offset y))
    | Remainder _ (Literal (Zpos d)) => (Some 0, Some (Zpos d - 1))
    | Remainder _ Cards => (Some 0, None)
    | Remainder _ (TopOf k) => (if (0 <? part shape k)%nat then Some 0 else None, None)
    | Remainder _ _ => (None, None)
    end.

  Definition least_distance g := match g with Exactly size | AtLeast size => Z.of_nat (S size) end.
  Definition is_exact g := match g with Exactly _ => true | AtLeast _ => false end.

  Fixpoint linear (factor : nat -> Z) i (rest : region) : interval :=
    match rest with
    | [] => point 0
    | g :: rest =>
        let k := factor i in
        let least := Some (k * least_distance g) in
        plus (if is_exact g || (0 <=? k) then least else None,
              if is_exact g || (k <=? 0) then least else None) (linear factor (S i) rest)
    end.

  Fixpoint least_level (rest : region) i :=
    match rest, i with g :: rest, S i => least_distance g + least_level rest i | _, _ => 0 end.

  Definition bounds x :=
    if forallb is_exact gaps
    then point (value (least_level gaps (length gaps) - 1) (each (least_level gaps) shape) x)
    else plus (offset x) (linear (slope x) 0 gaps).

  (** Whether the guard may come out as [outcome]. False is certain. *)
  Fixpoint may_be outcome g :=
    match g with
    | Always => outcome
    | Compare r x y =>
        existsb (fun sign => eqb (relates r sign 0) outcome) (signs (bounds (Subtract x y)))
    | Not g => may_be (negb outcome) g
    | And g h => if may_be outcome g then (if outcome then may_be outcome h else true)
                 else (if outcome then false else may_be outcome h)
    | Or g h => if may_be outcome g then (if outcome then true else may_be outcome h)
                else (if outcome then may_be outcome h else false)
    end.

  Definition playable (moves : list (stack * stack)) :=
    match moves with
    | [] => false
    | _ => forallb (fun '(j, k) => if stack_eq_dec j k then false else (0 <? part shape j)%nat) moves
    end.

  (** The moves that the rules may make, or [None] if some view may have no move. *)
  Fixpoint possible (rules : list rule) :=
    match rules with
    | [] => None
    | (g, act) :: rest =>
        if may_be true g then
          let moves := moves_of (each Z.of_nat shape) act in
          if playable moves
          then if may_be false g then option_map (app moves) (possible rest) else Some moves
          else None
        else possible rest
    end.
End Region.

(** * Soundness *)

Section Distances.
  Variable f : nat -> nat.

  (** The sum of [size] distances from level [i] on, each times its factor. *)
  Fixpoint weighted (factor : nat -> Z) i size :=
    match size with
    | O => 0
    | S size => factor i * (Z.of_nat (f (S i)) - Z.of_nat (f i)) + weighted factor (S i) size
    end.

  Lemma weighted_linear a b u v w : (forall i, w i = a * u i + b * v i) ->
    forall size i, weighted w i size = a * weighted u i size + b * weighted v i size.
  Proof. intros E. induction size; intros i; simpl; rewrite ?IHsize, ?E; ring. Qed.

  Lemma weighted_zero size i : weighted (fun _ => 0) i size = 0.
  Proof. revert i. induction size; simpl; auto. Qed.

  Lemma weighted_one : forall size i,
    weighted (fun _ => 1) i size = Z.of_nat (f (i + size)) - Z.of_nat (f i).
  Proof.
    induction size; intros i; cbn [weighted]; rewrite ?IHsize, ?Nat.add_0_r, ?Nat.add_succ_comm; lia.
  Qed.

  Lemma weighted_below r : forall size i, (r <= i + size)%nat ->
    weighted (fun j => if (j <? r)%nat then 1 else 0) i size = Z.of_nat (f r) - Z.of_nat (f (min i r)).
  Proof.
    induction size; intros i Le; cbn [weighted]; [rewrite Nat.min_r; lia|]. rewrite IHsize by lia.
    destruct (Nat.ltb_spec i r); [rewrite !Nat.min_l by lia|rewrite !Nat.min_r by lia]; lia.
  Qed.

  Lemma inside_linear factor : forall gaps i, spans f i gaps ->
    inside (linear factor i gaps) (weighted factor i (length gaps)).
  Proof.
    induction gaps as [|g gaps IH]; intros i; [easy|]. intros (B & Rest%IH).
    cbn [linear length weighted].
    eapply inside_plus; [|exact Rest|reflexivity]. clear IH Rest.
    destruct g, (Z.leb_spec 0 (factor i)), (Z.leb_spec (factor i) 0);
      cbn [is_exact orb inside least_distance between] in *; nia.
  Qed.

  Lemma exact_levels : forall gaps i r, spans f i gaps -> forallb is_exact gaps = true ->
    (r <= length gaps)%nat -> least_level gaps r = Z.of_nat (f (i + r)) - Z.of_nat (f i).
  Proof.
    induction gaps as [|g gaps IH]; intros i [|r]; rewrite ?Nat.add_0_r; try (simpl; lia).
    intros (B & Rest) (E & All)%andb_prop Le%le_S_n. cbn [least_level].
    rewrite (IH _ _ Rest All Le), Nat.add_succ_comm. destruct g; [|easy].
    cbn [between least_distance] in *. lia.
  Qed.
End Distances.

Section Sound.
  Variables (n : nat) (tops : triple) (gaps : region).
  Hypotheses (View : is_view n tops) (Within : within n tops gaps).

  Let shape := shape_of tops.
  Let real := value (Z.of_nat n) (each Z.of_nat tops).

  Lemma inside_bounds x : inside (bounds shape gaps x) (real x).
  Proof.
    destruct Within as (Size & Spans), (view_levels _ _ View) as (_ & Last & Tops & _).
    fold shape in Size, Last, Tops. rewrite <- Size in Last. set (f := level n tops) in *.
    assert (Zero : f 0%nat = 0%nat)
      by (unfold f, level; now destruct (shape_of tops) as [[]], tops as [[]]).
    assert (Ranks : forall k, (part shape k <= length gaps)%nat).
    { rewrite Size. destruct shape as [[]]. intros []; simpl; lia. }
    unfold bounds. destruct (forallb is_exact gaps) eqn:Exact.
    - pose proof (fun r => exact_levels f gaps 0 r Spans Exact) as Level.
      rewrite Zero in Level. simpl in Level.
      replace (value _ _ x) with (real x); [simpl; lia|]. unfold real.
      induction x; simpl; try congruence; rewrite ?part_each, Level, ?Tops, ?Last; auto; lia.
    - apply inside_plus with (2 := inside_linear f _ _ _ Spans)
                             (x := real x - weighted f (slope shape x) 0 (length gaps)); [|lia].
      unfold real. induction x as [| | |x IH|x IHx y IHy|x IHx y IHy|x _ y _]; cbn [offset value].
      + change (slope _ _) with (fun _ : nat => 0). rewrite weighted_zero. simpl. lia.
      + cbn [slope]. rewrite weighted_below, part_each, Tops by apply Ranks. simpl. lia.
      + cbn [slope]. rewrite weighted_one. simpl. lia.
      + apply (inside_negate _ _ _ IH).
        rewrite (weighted_linear f (-1) 0 (slope shape x) (slope shape x)); intros; cbn [slope]; lia.
      + apply (inside_plus _ _ _ _ _ IHx IHy).
        rewrite (weighted_linear f 1 1 (slope shape x) (slope shape y)); intros; cbn [slope]; lia.
      + apply (inside_plus _ _ _ _ _ IHx (inside_negate _ _ _ IHy eq_refl)).
        rewrite (weighted_linear f 1 (-1) (slope shape x) (slope shape y)); intros; cbn [slope]; lia.
      + cbn [slope]. rewrite weighted_zero. fold real.
        generalize (Z.mod_pos_bound (real x) (real y)). generalize (real x mod real y). intros z.
        destruct y as [[]|k| | | | |]; try easy; unfold real; cbn [value].
        * unfold inside. lia.
        * unfold shape. rewrite occupied, part_each.
          destruct (Nat.ltb_spec 0 (part tops k)); unfold inside; lia.
        * destruct tops as [[]]. unfold inside, is_view in *. lia.
  Qed.

  Lemma may_be_sound g : may_be shape gaps (holds (Z.of_nat n) (each Z.of_nat tops) g) g = true.
  Proof.
    induction g as [|r x y|g IH|g IHg h IHh|g IHg h IHh]; cbn [may_be holds]; [easy| | |..].
    - apply existsb_exists. eexists. split; [apply in_signs, inside_bounds|]. apply eqb_true_iff.
      unfold real. cbn [value]. apply eq_true_iff_eq. destruct r; cbn [relates];
        rewrite ?Z.gtb_ltb, ?Z.geb_leb, ?Z.ltb_lt, ?Z.leb_le, ?Z.eqb_eq; lia.
    - now rewrite negb_involutive.
    - destruct (holds _ _ g), (holds _ _ h); simpl; rewrite ?IHg, ?IHh; try easy;
        now destruct (may_be _ _ false g).
    - destruct (holds _ _ g), (holds _ _ h); simpl; rewrite ?IHg, ?IHh; try easy;
        now destruct (may_be _ _ true g).
  Qed.

  Theorem possible_sound rules : forall moves, possible shape gaps rules = Some moves ->
    let chosen := first_match (Z.of_nat n) (each Z.of_nat tops) rules in
    playable shape chosen = true /\ incl chosen moves.
  Proof.
    induction rules as [|[g act] rules IH]; [easy|]. intros moves. cbn [possible first_match].
    replace (moves_of (each Z.of_nat shape) act) with (moves_of (each Z.of_nat tops) act).
    2:{ destruct act; [easy|]. cbn [moves_of]. rewrite !part_each. unfold any.
        assert (E : forall k, (Z.of_nat (part shape k) =? 0) = (Z.of_nat (part tops k) =? 0)).
        { intros k. generalize (occupied tops k). fold shape.
          now destruct (part shape k), (part tops k). }
        now rewrite !E. }
    pose proof (may_be_sound g) as May. destruct (holds _ _ g); rewrite May.
    - destruct (playable _ (moves_of _ _)) eqn:E; [|easy].
      destruct (may_be _ _ false g), (possible _ _ rules); intros [= <-]; auto with datatypes.
    - destruct (may_be _ _ true g); [|apply IH]. destruct (playable _ (moves_of _ _)); [|easy].
      destruct (possible _ _ rules); intros [= <-]. destruct (IH _ eq_refl). auto with datatypes.
  Qed.
End Sound.
