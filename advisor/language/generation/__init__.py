"""System moves to text: all of the advisor's English."""
