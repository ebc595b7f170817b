"""Every read that the pages, the API and the admin share."""
