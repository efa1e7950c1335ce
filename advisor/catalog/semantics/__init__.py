"""What a column means: its topic and its measure, and what its header says about them."""
