"""Compiling, random streams, progress and running tasks in parallel."""
