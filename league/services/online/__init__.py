"""Online play. It builds on the other services, and hears from them only through events."""
