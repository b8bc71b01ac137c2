"""Builds simple 3D models from code, and writes them as binary glTF."""
