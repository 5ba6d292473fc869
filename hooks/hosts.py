"""The agent hosts: where each keeps its hooks, what it calls the events, and how it is answered."""

from collections.abc import Mapping
from typing import Any, NamedTuple

EVENTS = ("session-start", "pre-edit", "post-edit", "pre-compact", "stop")
TIMEOUTS = {"session-start": 60, "pre-edit": 30, "post-edit": 30, "pre-compact": 30, "stop": 60}
"""The seconds that a host is told to wait."""


class Host(NamedTuple):
    """One coding agent."""

    title: str
    settings: str
    instructions: str
    signs: tuple[str, ...]
    """Files and folders that show a repository uses it."""
    events: tuple[str, ...]
    """Its names for `EVENTS`, in that order."""
    edit_tools: str
    """The matcher that selects its edit tools."""
    dialects: tuple[str, ...]
    """The keys that it reads in a reply: `nested` (Claude's), `cursor` or `copilot`."""
    hears_before_edit: bool
    context_bytes: int = 9000

    def event_name(self, event: str) -> str:
        """What this host calls one of `EVENTS`."""
        return self.events[EVENTS.index(event)]


_CLAUDE_EVENTS = ("SessionStart", "PreToolUse", "PostToolUse", "PreCompact", "Stop")

HOSTS = {
    "claude": Host(
        "Claude Code",
        ".claude/settings.json",
        "CLAUDE.md",
        (".claude", "CLAUDE.md"),
        _CLAUDE_EVENTS,
        "Edit|Write|MultiEdit|NotebookEdit",
        ("nested",),
        hears_before_edit=True,
    ),
    "codex": Host(
        "Codex",
        ".codex/hooks.json",
        "AGENTS.md",
        (".codex",),
        _CLAUDE_EVENTS,
        "apply_patch|Edit|Write",
        ("nested",),
        hears_before_edit=True,
        context_bytes=7000,  # Its limit is about 2,500 tokens, and paths make short ones.
    ),
    "cursor": Host(
        "Cursor",
        ".cursor/hooks.json",
        "AGENTS.md",
        (".cursor", ".cursorrules"),
        ("sessionStart", "preToolUse", "postToolUse", "preCompact", "stop"),
        "Write|Edit|Delete",
        ("cursor",),
        hears_before_edit=False,
    ),
    "gemini": Host(
        "Gemini CLI",
        ".gemini/settings.json",
        "GEMINI.md",
        (".gemini", "GEMINI.md"),
        ("SessionStart", "BeforeTool", "AfterTool", "PreCompress", "AfterAgent"),
        "write_file|replace",
        ("nested",),
        hears_before_edit=False,
    ),
    "copilot": Host(
        "Copilot",
        ".github/hooks/moorline.json",
        ".github/copilot-instructions.md",
        (".github/copilot-instructions.md", ".github/hooks", ".github/instructions"),
        ("sessionStart", "preToolUse", "postToolUse", "preCompact", "agentStop"),
        "",
        ("copilot",),
        hears_before_edit=False,
    ),
}

COPILOT_OR_VS_CODE = HOSTS["copilot"]._replace(
    events=_CLAUDE_EVENTS, dialects=("copilot", "nested")
)
"""Under Claude's event names the two send the same payload, so one reply has to suit both."""


def identify(payload: Mapping[str, Any], entry: str) -> Host:
    """Who sent a payload. `entry` only says whose settings were read: others run Claude's too."""
    name = payload.get("hook_event_name") or payload.get("hookEventName")
    if "cursor_version" in payload or "conversation_id" in payload:
        return HOSTS["cursor"]
    if "turn_id" in payload:
        return HOSTS["codex"]
    if name in HOSTS["gemini"].events[1:]:
        return HOSTS["gemini"]
    if entry in ("codex", "cursor", "gemini"):
        return HOSTS[entry]
    if not name and (entry == "copilot" or "sessionId" in payload):
        return HOSTS["copilot"]
    return COPILOT_OR_VS_CODE if entry == "copilot" or "timestamp" in payload else HOSTS["claude"]
