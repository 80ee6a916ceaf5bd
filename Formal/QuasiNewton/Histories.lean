module

public import Formal.QuasiNewton.Defs

/-!
# Sample histories

Every valid history agrees with exactly one entry of `histories N k` on the samples that determine
`w^k`. So the average over that list is the expectation under independent uniform sampling.
-/

@[expose] public section

namespace QuasiNewton

open Formal

variable {N k : Nat} {p : Sizes} {ω : History N}

theorem Sizes.Valid.valid_of_mem (hp : p.Valid N) {S SH : Nat → List (Fin N)} {j t : Nat}
    (hS : S ∈ sequences (subsetsOfSize N p.b) j) (hSH : SH ∈ sequences (subsetsOfSize N p.bH) t) :
    History.Valid ⟨S, SH⟩ p :=
  ⟨mem_of_mem_sequences (subsetsOfSize_ne_nil hp.b_le) hS,
    mem_of_mem_sequences (subsetsOfSize_ne_nil hp.bH_le) hSH⟩

theorem Sizes.Valid.exists_history (hp : p.Valid N) : ∃ ω : History N, ω.Valid p :=
  ⟨_, hp.valid_of_mem (j := 0) (t := 0) List.mem_cons_self List.mem_cons_self⟩

theorem Sizes.Valid.valid_of_mem_histories (hp : p.Valid N) (h : ω ∈ p.histories N k) :
    ω.Valid p := by
  obtain ⟨SH, hSH, h⟩ := List.mem_flatMap.1 h
  obtain ⟨S, hS, rfl⟩ := List.mem_map.1 h
  exact hp.valid_of_mem hS hSH

theorem History.Valid.exists_agree (hω : ω.Valid p) (k : Nat) :
    ∃ ω' ∈ p.histories N k, p.Agree k ω ω' := by
  obtain ⟨S, hS, gradients⟩ := exists_mem_sequences hω.1 (k - 1)
  obtain ⟨SH, hSH, hessians⟩ := exists_mem_sequences hω.2 (p.newestPair (k - 1))
  exact ⟨⟨S, SH⟩, List.mem_flatMap.2 ⟨SH, hSH, List.mem_map.2 ⟨S, hS, rfl⟩⟩,
    fun j first _ => gradients j first (by omega), hessians⟩

theorem Sizes.pairwise_histories (p : Sizes) (N k : Nat) :
    (p.histories N k).Pairwise fun ω ω' => ¬p.Agree k ω ω' := by
  refine List.pairwise_flatMap.2 ⟨fun SH _ => ?_, ?_⟩
  · exact (pairwise_sequences (nodup_subsetsOfSize N p.b) _).map _ fun _ _ differ same =>
      differ fun j first _ => same.1 j first (by omega)
  · refine (pairwise_sequences (nodup_subsetsOfSize N p.bH) _).imp ?_
    simp only [List.forall_mem_map]
    exact fun differ _ _ _ _ same => differ same.2

end QuasiNewton
