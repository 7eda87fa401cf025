"""Content packs, Rulesets and examples: everything a GM may edit."""
