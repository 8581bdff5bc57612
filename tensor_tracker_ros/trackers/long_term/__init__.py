"""The layer over every tracker that judges its boxes, coasts, and finds a lost target."""
