"""What workers run. A job takes its budget last, and returns something small, or plain bytes."""
