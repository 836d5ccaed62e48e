"""Where the modern players read a handle, and how they move it on.

`miles` takes the frame under the phase, which starts at 0.5: it rounds to the nearest frame. A player that
interpolates is therefore at the same moment of the sound when it reads at the phase less 0.5.
"""

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.formats.pcm import to_float
from sandbox.engine.players.handle import PHASE_BITS, START_PHASE, Handle, Status, Voice
from sandbox.engine.players.stream import Stream

Frames = NDArray[np.float32]
"""Source audio in -1..1, shaped (frames, channels)."""


def offset(handle: Handle) -> int:
    """In source frames, 16.16: from the start of a sample, or from the position of a stream."""
    phase = handle.phase - START_PHASE
    return phase if phase > 0 else 0


def advance_voice(voice: Voice, step: int, frames: int) -> int | None:
    """Play `frames` output frames, `step` apart. If it runs out, returns how many of them sounded."""
    start = offset(voice)
    length = voice.clip.frames << PHASE_BITS if voice.clip else 0
    end = start + step * frames
    if end >= length:
        if not length or 0 < voice.loop_count <= end // length:
            left = max(voice.loop_count * length - start, 0)
            voice.status, voice.phase = Status.DONE, START_PHASE + length
            voice.loop_count = min(voice.loop_count, 1)
            return -(-left // step)
        laps, end = divmod(end, length)
        voice.loop_count = max(voice.loop_count - laps, 0)
    voice.phase = START_PHASE + end
    return None


def advance_stream(stream: Stream, step: int, frames: int) -> None:
    """Likewise. It is done, or has failed, as soon as it steps onto a frame that is not there."""
    size = stream.frame_bytes
    # A ring of whole frames, so that the channels never swap at its end.
    stream.loop_start -= stream.loop_start % size
    stream.loop_end -= stream.loop_end % size
    whole, fraction = divmod(offset(stream) + step * frames, 1 << PHASE_BITS)
    present = len(stream.peek((whole + 1) * size)) // size
    stream.skip(min(whole, present) * size)
    if present > whole:
        stream.phase = START_PHASE + fraction
        return
    stream.phase = START_PHASE
    if stream.at_end():
        stream.status = Status.DONE
    else:
        stream.failed = True


def stream_frames(stream: Stream, first: int, count: int) -> Frames:
    """`count` frames from `first` frames past the position, round the ring; fewer at the end."""
    size, source = stream.frame_bytes, stream.source.format
    return to_float(stream.peek((first + count) * size)[first * size :], source.bits, source.channels)
