from tests.window.desktop import desktop

__all__ = ["desktop"]
