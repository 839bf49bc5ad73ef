"""Turns labelled text into the adapters that ship."""
