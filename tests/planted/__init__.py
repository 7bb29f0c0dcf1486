"""Tables of the faults that lab tests plant before an install."""
