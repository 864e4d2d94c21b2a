"""A model of a Mann vs. Machine server. It shares no code with the library. See ../README.md."""
