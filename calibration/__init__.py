"""Measures how far wiremark's own figures can be trusted. docs/method.md gives the outcome."""
