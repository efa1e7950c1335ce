"""Natural language generation: system moves to English text. `Speaker` is the entry point."""
