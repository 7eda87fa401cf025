"""The Ruleset and the pure mechanics, a module per topic."""

from lwf_lab.rules.ruleset import DEFAULT_RULES, Ruleset

__all__ = ["DEFAULT_RULES", "Ruleset"]
