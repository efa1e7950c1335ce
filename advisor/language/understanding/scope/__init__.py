"""Stage 3: clauses, and how far each "not", "ideally" and question reaches."""
