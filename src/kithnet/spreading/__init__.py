"""Epidemics, rumours, opinions and viruses on networks."""
