"""What a seat may do now, as actions that are ready to send."""
