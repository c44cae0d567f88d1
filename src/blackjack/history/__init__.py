"""The log, which is the game's memory, and all that is read from it. See docs/logs.md."""
