"""Draws all of the arena's art."""
