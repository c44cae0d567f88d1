"""Draws a view as a card table, cell by cell. Nothing here knows about widgets or keys."""
