"""What the build and the commands share: the cache, hashed names, gzipped copies, models' pieces."""
