"""What is kept in the state folder: the database and added authors. No rules live here."""
