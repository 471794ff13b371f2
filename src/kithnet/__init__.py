"""Realistic synthetic social networks: read, measure, fit, sample, compare and spread."""

import lazy_loader

# The public names stand in __init__.pyi. Each loads on first use, which keeps this import instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
