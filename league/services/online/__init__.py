"""Online play. The core's services call `reactions`, so that module must not import them."""
