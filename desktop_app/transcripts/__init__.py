"""Files and pasted text in, a Transcript out."""
