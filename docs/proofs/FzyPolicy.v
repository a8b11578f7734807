(** fzy's policy, 2005. *)

From Coq Require Import Bool List ZArith.
From Immobilizer Require Import Puzzle.
Import ListNotations.
Local Open Scope Z_scope.

Definition fzy : policy := fun _ a b c => [
  if (0 <? a) && (0 <? b) && (0 <? c) then
    if (a <? b) && (c <? b) then (if a <? c then (R, M) else (L, M))
    else if a <? c then (M, L) else (M, R)
  else if negb (0 <? a) && (0 <? b) then (if b <? c then (M, L) else (M, R))
  else if negb (0 <? b) && (0 <? c) then (if (0 <? a) && (a <? c) then (R, M) else (R, L))
  else if a <? b then (L, R) else (L, M)].
