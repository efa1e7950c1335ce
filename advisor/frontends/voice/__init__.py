"""The spoken chat. Only the modules that need the `voice` extra import it."""
