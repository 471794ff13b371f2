"""Formats made for graphs, each with its reader and its writer."""
