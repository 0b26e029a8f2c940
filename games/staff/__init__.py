"""What staff can see and do. The dashboard and the staff routes both call this."""
