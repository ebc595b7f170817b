"""Every write: a permission check, one transaction and a line in the audit log."""
