"""Importers and exporters, a module per format."""
