"""Server-sent events: one coroutine for each watcher, and one database reader for them all."""
