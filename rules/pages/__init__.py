"""The rule pages: words from `templates/rules/pages/topics`, and figures from the rulebook."""
