"""The shape of a rulebook. Titles, descriptions and origins here feed the pages and forms."""
