"""Actions at the table, which `api.Play` offers as methods."""
