"""The rules, which know nothing of files or pictures."""
