"""Games as files: JSON Lines that can be judged again anywhere. docs/records.md gives the format."""
