module

public import Formal.Certificate.Experiment.Results

/-!
# Experiments: witnesses

The checker accepts findings that a short staircase shows, and refuses them at a higher confidence.
-/

@[expose] public section

namespace Formal.Certificate.Experiment

/-- **Witness** (a control that never converts). After $0$ and $60$ successes in $400$ trials each,
the checker accepts at 95% that the difference is at least $0.05$, and the ratio at least $2$ and
perhaps infinite. It refuses that at 99%, and refuses any upper end for the ratio. -/
theorem rates_witness :
    let down : Steps := .bets [(0.0816, 0), (0.1018, 0.0298), (1, 0.0502)]
    let up : Steps := .bets [(1, 0.2537)]
    let accepts confidence upper := Accepts (.always (.rates none)) confidence
      ⟨⟨400, 0, 0⟩, 0, 0.06⟩ [⟨⟨400, 60, 60⟩, ⟨0.08, 0.26⟩, ⟨0.05, 0.26⟩, some ⟨2, upper⟩⟩]
      ⟨(0, up), (0, down), [⟨(down, up), (down, up), (down, up)⟩]⟩
    accepts 0.95 none ∧ ¬accepts 0.99 none ∧ ¬accepts 0.95 (some 1000000) := by
  decide +kernel

/-- **Witness** (revenue). Of $1000$ users in each arm, $100$ and $300$ spend $50$, in a range from
$0$ to $100$. The checker accepts at 95% that the mean rises by $5.5$ to $14.5$, and not at 99%. -/
theorem revenue_witness :
    let down : Steps := .bets [(0.1178, 0), (0.1283, 0.0625), (1, 0.073)]
    let up : Steps := .bets [(0.027, 0), (0.0375, 0.1717), (1, 0.1822)]
    let accepts confidence := Accepts (.always (.bounded 0 100 (some 2000))) confidence
      ⟨⟨1000, 5000, 250000⟩, 2.7, 7.3⟩
      [⟨⟨1000, 15000, 750000⟩, ⟨11.7, 18.3⟩, ⟨5.5, 14.5⟩, some ⟨1.7, some 6.4⟩⟩]
      ⟨(0, up), (0, down), [⟨(down, up), (down, up), (down, up)⟩]⟩
    accepts 0.95 ∧ ¬accepts 0.99 := by
  decide +kernel

/-- **Witness** (one look). After $20$ and $60$ successes in $200$ trials each, the checker accepts
at 95% that the rate rises by $0.07$ to $0.34$, and not at 99%. -/
theorem one_look_witness :
    let tails points : Steps := .tails ⟨⟨1, 2000⟩, ⟨1, 2000⟩, 0.0038, points⟩
    let down := tails [(0.216, 0), (0.247, 0.139), (1, 0.17)]
    let up := tails [(0.051, 0), (0.06, 0.334), (1, 0.394)]
    let accepts confidence := Accepts .once confidence ⟨⟨200, 20, 20⟩, 0.05, 0.17⟩
      [⟨⟨200, 60, 60⟩, ⟨0.21, 0.4⟩, ⟨0.07, 0.34⟩, some ⟨1.4, some 6.6⟩⟩]
      ⟨(0, up), (0, down), [⟨(down, up), (down, up), (down, up)⟩]⟩
    accepts 0.95 ∧ ¬accepts 0.99 := by
  decide +kernel

end Formal.Certificate.Experiment
