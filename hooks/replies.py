"""What a hook has to say, in the dialect of the host that asked."""

from typing import Any, NamedTuple

from .hosts import Host


class Reply(NamedTuple):
    """Every part is optional."""

    context: str = ""
    """For the agent."""
    block: str = ""
    """Why the agent cannot stop yet."""
    notice: str = ""
    """For the user."""


def render(host: Host, event: str, reply: Reply) -> tuple[dict[str, Any], str]:
    """The JSON for standard output, and the text for standard error."""
    answer: dict[str, Any] = {}
    context, aside = reply.context, ""
    if reply.notice and "nested" in host.dialects:
        answer["systemMessage"] = reply.notice
    elif reply.notice:
        # No message reaches the user here but through the hook log, or through the agent.
        aside = reply.notice
        if event in ("session-start", "post-edit"):
            context = f"{context}\n\nFor the user: {reply.notice}".strip()
    for dialect in host.dialects:
        if dialect == "cursor":
            answer |= _cursor(event, context, reply.block)
        elif reply.block:
            answer |= {"decision": "block", "reason": reply.block}
        elif context and dialect == "copilot":
            answer["additionalContext"] = context
        elif context:
            answer |= _specific(host, event, {"additionalContext": context})
    if reply.block and len(host.dialects) > 1:  # VS Code looks for a block here.
        answer |= _specific(host, event, {"decision": "block", "reason": reply.block})
    return answer, aside


def _specific(host: Host, event: str, fields: dict[str, str]) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": host.event_name(event), **fields}}


def _cursor(event: str, context: str, block: str) -> dict[str, str]:
    if event == "pre-edit":
        return {"permission": "allow"}
    if block:
        return {"followup_message": block}
    return {"additional_context": context} if context else {}
