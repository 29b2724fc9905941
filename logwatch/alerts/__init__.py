"""Words incidents as messages, routes them, and delivers them through a durable outbox."""
