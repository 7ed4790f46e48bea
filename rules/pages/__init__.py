"""The rule pages. Their words are in `templates/rules/topics`, their figures in the rulebook."""
