"""The front door, and the menus behind it."""
