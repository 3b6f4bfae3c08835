"""Players, the seats that they are in, and the lists that they wait on."""
