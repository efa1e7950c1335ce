"""The subcommands of `advisor` that hold no conversation, and the reports that they print."""
