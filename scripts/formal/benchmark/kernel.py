"""How many enclosures of `exp` and `log` Lean's kernel computes in a second."""

import time
from dataclasses import dataclass

from formal.lean import LeanError, Session

BITS = 64


@dataclass(frozen=True)
class KernelRates:
    """Evaluations a second. Each is one bound at `BITS` bits, and its comparison with a number."""

    exp_per_second: float
    log_per_second: float


def kernel_rates(evaluations: int = 1000) -> KernelRates:
    """Time `decide +kernel` on that many different arguments, evenly spread over (0, 100]."""
    with Session(imports=["Formal.Foundation.Interval.Expr"], opens=["Formal.Interval"]) as session:

        def rate(function: str, count: int) -> float:
            argument = f".fraction ⟨(i + 1) * 100, 0, {count}, by decide⟩"
            claim = (
                f"(List.range {count}).all fun i => (Expr.{function} ({argument})).lt {BITS} 1e44"
            )
            start = time.perf_counter()
            result = session.check(f"example : {claim} := by decide +kernel", timeout=600)
            seconds = time.perf_counter() - start
            if not result.ok:
                raise LeanError(f"The kernel did not bound {function}: {result.messages[0].text}")
            return count / seconds

        rate("log", 1)  # starts Lean
        return KernelRates(rate("exp", evaluations), rate("log", evaluations))
