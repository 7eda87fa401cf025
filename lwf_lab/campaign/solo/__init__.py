"""Actions of solo and sandbox play, which `api.Solo` offers as methods."""
