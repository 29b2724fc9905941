"""What was asked for, without what OpenClaw wraps around a request."""

from logwatch.transcripts.senders import own_words
from logwatch.transcripts.ties import task_in


def wish_in(request: str) -> str:
    words = own_words(request)
    return (task_in(words) if words.startswith("[Subagent ") else words) or request
