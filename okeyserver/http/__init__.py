"""HTTP plumbing that knows no app: problems, strict parsing, paging, quotas and held requests."""
