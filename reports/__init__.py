"""Events and views put into words and pictures, for Discord and the terminal alike."""
