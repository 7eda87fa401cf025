"""A GM's work: edits, play, history and the store."""
