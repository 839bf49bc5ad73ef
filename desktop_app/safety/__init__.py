"""Risk statements, and the guard on generated text."""
