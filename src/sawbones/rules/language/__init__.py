"""From rule text to a program: the grammar, and a compiler that checks as it goes."""
