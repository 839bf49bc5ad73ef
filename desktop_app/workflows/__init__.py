"""What a user does: joins features to records, and checks consent."""
