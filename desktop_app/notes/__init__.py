"""Select, write and check; templates."""
