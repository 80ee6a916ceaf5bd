"""`python -m formal` is the `formal` command."""

from formal.cli import main

main()
