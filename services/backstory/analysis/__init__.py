"""From an event's text to its actor, preconditions and effects, and the verification of links."""
