"""What the commands print."""

from formal.terminal.audit import annotations_for_github, show_audit
from formal.terminal.benchmark import show_benchmark, show_certificate_benchmark
from formal.terminal.console import complain, print_json, progress
from formal.terminal.verify import show_sanity, show_verification

__all__ = [
    "annotations_for_github",
    "complain",
    "print_json",
    "progress",
    "show_audit",
    "show_benchmark",
    "show_certificate_benchmark",
    "show_sanity",
    "show_verification",
]
