"""The window, its input and the Sound queue: the only user of pygame."""

import os

# Standard output carries only results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Otherwise SDL swallows SIGTERM.
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
