"""`openal`: OpenAL Soft, rendering into memory through its loopback device."""
