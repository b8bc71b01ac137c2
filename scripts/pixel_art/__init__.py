"""Brushes and file formats for the generators that draw the samples' art."""
