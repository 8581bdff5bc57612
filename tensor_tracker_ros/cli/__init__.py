"""The `tensor-tracker` command."""
