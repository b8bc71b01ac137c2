"""Checks of gameplay code that run while it is built."""
