"""What happens with no one asking: deadlines, repairs after a failure, and erasing."""
