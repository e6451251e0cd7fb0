"""What the command does with its inputs, from one file to a resumable corpus."""
