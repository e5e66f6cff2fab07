"""What Lombok adds to a class, from its annotations and from `lombok.config`."""
