"""What the commands print. Each command's own output is a module, which it alone imports."""

from formal.terminal.console import complain, print_json, progress

__all__ = ["complain", "print_json", "progress"]
