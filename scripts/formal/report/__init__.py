"""Pages that show a verification (`site`) or a certificate (`certificate`). They decide nothing."""
