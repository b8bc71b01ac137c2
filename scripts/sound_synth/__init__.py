"""Oscillators, instruments and file formats for the generators that make the samples' sound."""
