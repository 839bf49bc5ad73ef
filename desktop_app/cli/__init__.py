"""The command line. It calls the same workflows as the window."""
