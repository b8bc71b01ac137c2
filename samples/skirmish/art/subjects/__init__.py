"""What the generator draws, a subject in each module."""
