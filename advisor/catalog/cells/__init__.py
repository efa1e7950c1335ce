"""Reading what single cells hold: blanks, lists, literals and values on a scale."""
