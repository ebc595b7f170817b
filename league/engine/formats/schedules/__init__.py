"""Schedules in which people meet as many others as they can.

`planning` draws a round. It starts from an ideal schedule out of `designs` where there is one,
and lets `search` lower what `meeting_prices` charges for each repeated meeting.
"""
