"""The only code that touches event rows."""
