"""What a user is told when the disk or the database fails under a request."""
