"""The implementation of ./dev."""
