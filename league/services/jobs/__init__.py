"""Heavy work for pages: `asking` saves a job, `running` carries it out, and `pulse` follows it.

Commands and the API have a caller who waits for the answer, so they call the services directly.
Only a review is a job for them too.
"""
