module

public import Formal.BestArm.Examples
public import Formal.BestArm.Results
public import Formal.BestArm.Runs.Examples
public import Formal.BestArm.Runs.Results
public import Formal.BestArm.Stopping.Examples
public import Formal.BestArm.Stopping.Results
public import Formal.BestArm.Strategy.Examples
public import Formal.BestArm.Strategy.Results
public import Formal.BestArm.TrackAndStop.Examples
public import Formal.BestArm.TrackAndStop.Results
public import Formal.Certificate.Allocation.Examples
public import Formal.Certificate.BinomialTail
public import Formal.Certificate.Classifier.Examples
public import Formal.Certificate.Conditions
public import Formal.Certificate.Conformal.Examples
public import Formal.Certificate.Mean.Examples
public import Formal.Certificate.Metrics.Examples
public import Formal.Certificate.Metrics.OfModel.Examples
public import Formal.Certificate.Experiment.Examples
public import Formal.Certificate.Optimum.Examples
public import Formal.Certificate.Risk.Examples
public import Formal.Certificate.Robustness.Examples
public import Formal.Certificate.SampleSize.Examples
public import Formal.Certificate.Shift.Examples
public import Formal.Certificate.BestArm.Examples
public import Formal.Certificate.Threshold.Examples
public import Formal.Foundation.Examples
public import Formal.Foundation.Interval.Examples
public import Formal.Foundation.Measure.Notation
public import Formal.Foundation.Order.Literals
public import Formal.Foundation.Probability.Sequence.Examples
public import Formal.Foundation.Probability.Sequence.Results
public import Formal.Foundation.Results
public import Formal.Foundation.Statistics.Betting.Mean
public import Formal.Foundation.Statistics.Betting.Ville
public import Formal.Foundation.Statistics.Intervals.Examples
public import Formal.Foundation.Statistics.Betting.Examples
public import Formal.Foundation.Statistics.PairMean
public import Formal.Foundation.Statistics.Staircase
public import Formal.QuasiNewton.Evaluation
public import Formal.QuasiNewton.Examples
public import Formal.QuasiNewton.Results
public import Formal.QuasiNewton.Total.Evaluation
public import Formal.QuasiNewton.Total.Examples
public import Formal.Tactic
public import Formal.VapnikChervonenkis.Bounds.Binomial.Examples
public import Formal.VapnikChervonenkis.Bounds.Binomial.Results
public import Formal.VapnikChervonenkis.Bounds.Convergence.Examples
public import Formal.VapnikChervonenkis.Bounds.Convergence.Results
public import Formal.VapnikChervonenkis.Bounds.Examples
public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Examples
public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Results
public import Formal.VapnikChervonenkis.Bounds.Results
public import Formal.VapnikChervonenkis.GrowthFunction.Examples
public import Formal.VapnikChervonenkis.GrowthFunction.Results
public import Formal.Wasserstein.Affine.Examples
public import Formal.Wasserstein.Examples
public import Formal.Wasserstein.Logistic.Examples
public import Formal.Wasserstein.Radius.Examples
public import Formal.Wasserstein.Results
public import Formal.Wasserstein.Shift.Examples
public import Formal.Wasserstein.Shift.Results

/-!
# Formal

Machine-checked machine-learning theory. This file imports every paper.
-/
