"""The results file: its model, reader and writer. docs/results.md describes every field."""
