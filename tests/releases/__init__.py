"""Each numbered folder holds a small room from one release, which later releases must open."""
