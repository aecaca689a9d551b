"""The exit statuses, apart from 0 for success and 1 for a crash."""

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
