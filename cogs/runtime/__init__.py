"""What runs behind the commands: the outbox, the scheduler, limits and start-up."""
