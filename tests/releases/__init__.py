"""What each release offered to outside programs."""
