"""The SQLite file that holds calls, cursors, incidents and the outbox."""
