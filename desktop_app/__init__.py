"""Stillroom: an offline desktop assistant for psychotherapists."""
