"""`wiremark scaffold`: one schema, and an ordinary project for each language."""
