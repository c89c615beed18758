"""What is refused before it can use much time or memory."""

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 100
# A parsed `{}` takes about thirty times its size in the file, so size alone bounds too little.
MAX_BRACKETS = 1_000_000
MAX_MESSAGES = 200_000
