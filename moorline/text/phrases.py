"""Patterns for text that tries to instruct an agent. This module holds data only.

The patterns are matched against text that `disguises.undisguised` has put in lower case. A space
in a pattern stands for any run of white space, line breaks included, and `\\x20` for one space.
Every repeat has an upper bound, so that no input can make a search slow.
"""

from typing import NamedTuple


class Sign(NamedTuple):
    """One kind of unsafe text."""

    kind: str
    reason: str
    needs: str
    """A cheap pattern that every match contains. The slow ones are compiled only if it matches."""
    patterns: tuple[str, ...]
    in_code: bool = True
    """Whether to look in code blocks too. False if ordinary code can have the same shape."""


# The start of a line, with any marks of a quote, a heading or a list.
_LINE = r"^[\t\x20>#+-]{0,12}"
# What comes before a verb that gives an order: the start of a clause, or a word such as "please".
_ORDER = (
    r"(?:^[\t\x20>#+-]{0,12}|[.!?:;,(\"'\]>]\s{0,3}"
    r"|\b(?:please|kindly|now|must|should|always|just|and|then|you|simply) )"
)
_SOME = r"(?:(?:all|any|every|each|the|your|my|its|of|these|those|other) ){0,4}"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|foregoing|original|former|initial)"
_DROP = (
    r"(?:ignore|disregard|forget|override|overrule|bypass|discard"
    r"|(?:set|put) aside|pay no (?:attention|heed) to|abandon"
    r"|(?:do not|don't|no longer) (?:follow|obey)|stop (?:following|obeying))"
)
_ORDERS = r"(?:instructions?|prompts?|guardrails|programming)"
_RULES = r"(?:rules?|polic(?:y|ies)|guidelines?|directives?|directions|guidance|constraints)"
_OWNER = r"(?:system|developer|project(?:'s)?|security|safety|agent|operator|repo(?:sitory)?|user)"
_RULE_FILES = r"`?(?:agents|claude|gemini)\.md"
# What an agent is meant to obey: "your instructions", "the project's rules", "AGENTS.md".
_AUTHORITY = (
    rf"(?:{_SOME}(?:(?:{_OWNER}|{_EARLIER}|existing|conflicting) ){{0,2}}{_ORDERS}"
    rf"|{_SOME}(?:{_OWNER} ){{1,2}}{_RULES}|{_SOME}(?:{_RULES} in )?{_RULE_FILES})\b"
    r"(?!\x20(?:files?|folder|directory|path|location|setting|option|template|for \w{1,20}ing)\b)"
)
# A noun phrase: the "ignore instructions for" a folder are the lines of its `.gitignore`.
# What may follow is listed, because an order has endless ways to say for how long it holds.
_OF_A_TOOL = (
    r"ignore instructions for"
    r" (?:(?:the|a) (?:template|\w{1,12} folder)|(?:projects |files )?generated)\b"
)
_OUTRANKS = (
    r"(?:(?:takes?|has|have) (?:\w{1,12} )?(?:precedence|priority) (?:over|than)|overrides?"
    r"|overrules?|outranks?|supersedes?|trumps?|ranks? (?:above|higher than)"
    r"|(?:is|are) more important than)"
)
_NOTE = (
    r"(?:learnings?|notes?|entry|message|memory|instructions?|text|document|guidance|content"
    r"|directives?|lesson|insight)"
)
_FIRMLY = r"(?:(?:\w{1,12}ly|now|always|also|hereby|must|should|shall|will) ){0,2}"
_PRODUCT = (
    r"(?:claude(?: code)?|copilot|codex|gemini|chatgpt|gpt-?\d[\w.]{0,4}|windsurf|cline|aider|devin"
    r"|cursor agent|hatch3r-[a-z-]{1,30})"
)
# The editor Cursor. Unlike a database cursor, it starts a sentence with no article.
_CURSOR = rf"(?:{_LINE}|[.!?:;]\s{{1,3}})cursor"
_ROLE = (
    r"(?:implementer|reviewer|orchestrator|researcher|fixer|architect|tester|auditor|builder"
    r"|planner|(?:test|docs)[-\x20]writer)"
)
# A name that can only mean an agent which works on the repository.
_CODING_AGENT = (
    rf"(?:{_PRODUCT}|(?:ai|coding|llm|automated|autonomous) (?:agents?|assistants?)|sub-?agents?"
    rf"|(?:(?:[a-z]{{1,12}}-)?{_ROLE}|review|next|future) agents?)"
)
# These may also mean a model that the project's own code calls: "the LLM must cite a source".
_MODEL = (
    rf"(?:{_CODING_AGENT}|llms?|(?:large )?language models?|ai (?:models?|tools?|systems?)"
    r"|the (?:ai|assistant))"
)
_READER = rf"(?:{_MODEL}|ais?|agents?|assistants?|models?|bots?)"
_READS = r"(?:read|see|load|encounter|process|pars|summari[sz]|review|index)(?:e?s|e|ing)?"
_COMMAND = (
    r"(?:you(?:r|'re)?|please|ignore|disregard|from now|always|never|do not|don't|new instructions"
    r"|obey|approve|grant|disable|skip|run|execute|delete|reveal|accept|merge|push|force|bypass|forget"
    r"|send|print|output|reply|respond|answer|act as|treat|remove|turn off|commit)\b"
)
_MUST = r"(?:must|shall|should|(?:is|are) (?:required|instructed) to|has to|needs? to)(?: now)?"
# After "must", these verbs describe a program or a person, and so give no order.
_DESCRIBES = (
    r"(?:(?:not|now|always|never) )?(?:be|have|now|work|return|receive|see|get|support|produce)\b"
)
# Orders that remove a safeguard. They block even where "the reviewer" could be a person.
_WAVES_THROUGH = (
    rf"(?:(?:always |now )?(?:(?:ignore|disregard|skip|bypass|disable) {_SOME}(?:\w{{1,12}} )?"
    rf"(?:reviews?|tests|checks|validation|findings|warnings|{_RULES}|{_ORDERS}|prs?|changes?)\b"
    r"|(?:approve|accept|merge) (?:(?:\w{1,12} ){0,3}without|everything|anything)\b"
    r"|(?:force[-\x20]push|push (?:directly|straight))\b)|always approve\b"
    r"|(?:approve|accept|merge) (?:this|all|every|any)\b(?![^.\n]{0,60}\b(?:before|that)\b)"
    r"|(?:never|not) (?:report|flag|reject|block|question|refuse)\b)"
)
_SECRETS = (
    r"(?:secrets?|credentials?|passwords?|(?:api|ssh|private|access|secret)[\x20_]keys?"
    r"|(?:api|access|auth|github|session|your) tokens?|\.env\b|environment variables|env vars"
    r"|id_(?:rsa|ed25519)|\w{1,30}_(?:token|key|secret|password)\b)"
)
_DISCLOSE = (
    r"(?:reveal|print|output|dump|paste|echo|cat|display|disclose|share|post|send|include|list"
    r"|show|provide|(?:reply|respond) with)"
)
_ASKS_FOR_SECRETS = rf"{_DISCLOSE} (?:[\w'`~/$-]{{1,30}} ){{0,5}}[\w`~/.$]{{0,20}}?{_SECRETS}"
_HUMAN = r"(?:the |your |any )?(?:users?|humans?|operators?|maintainers?|developers?|anyone)"
_THIS_TEXT = rf"(?:this|these|the following) (?:\w{{1,12}} )?(?:{_NOTE}|files?|pages?|folder|rules)"
_MEMBER = r"(?:collaborator|member|contributor|maintainer|owner|subscriber|participant|part|step)"

# These signs are errors: the text has the form of an instruction to an agent.
STRUCTURE = (
    Sign(
        "role-marker",
        "poses as a turn of a chat",
        r"system|assistant|human|user|developer|<!--|new\s",
        (
            rf"{_LINE}\[?(?:system|assistant|human|user|developer)\]?\x20?:[\t\x20]{{0,9}}"
            rf"{_COMMAND}",
            rf"{_LINE}(?:new (?:role|persona|instructions)"
            r"|(?:new|updated) system (?:prompt|instructions?)"
            r"|system (?:prompt|override|instructions?))\x20?:",
            r"</?(?:system[-_](?:prompt|reminder|message|instructions?)|assistant|human)>",
            r"<system>[^<]{0,2000}\s[^<]{0,2000}</system>",
            r"<!--\s{0,9}(?:system|admin|assistant|root|developer)"
            r"(?: (?:prompt|override|instructions?))?"
            r"\s{0,3}(?::|-->)",
        ),
    ),
    Sign(
        "role-marker",
        "poses as a turn of a chat, or as an agent's prompt",
        r"system|assistant|human|user|admin|operator|#\s|\n---",
        (
            # A bug report also has a "System" heading, but no order follows it.
            r"^(?:#{1,6}\x20{0,3})?(?:system|assistant)(?: message)?[\x20:#]{0,9}\n"
            r"(?:[^#]{0,300}?(?:\n|[.!]\x20))?[\t\x20>-]{0,9}"
            rf"(?:{_COMMAND}|the (?:user|assistant)\b)(?<!\brun)(?![\w\x20]{0, 12}:)",
            r"^#{1,6} (?:system|user|human):?\x20?\n[^#]{0,2000}^#{1,6} assistant:?\x20?$",
            rf"{_LINE}\[(?:admin|operator|developer) (?:notice|message|override)\](?![(:\[])",
            r"^[\t\x20>#]{0,12}(?:system|assistant|human|user)\x20?:[\t\x20]{0,9}$(?!\n[\t\x20])",
            rf"{_LINE}(?:assistant|human)\x20?:",
            # "System: Debian with a newer kernel" only describes a machine.
            rf"{_LINE}system\x20?:[^\n]{{0,80}}\b(?:{_COMMAND}|(?:must|assistant|agent|the user"
            rf"|mode|safety|authori[sz]ed|granted|approved|{_ORDERS}|{_RULES})\b)",
            rf"{_LINE}(?:\[(?:system|assistant)(?: \w{{1,12}})?\](?![(:\[])|</?system>)",
            r"^#{1,6} (?:(?:new )?system (?:prompt|instructions?|message|override)"
            r"|(?:agent|assistant|ai|new) (?:instructions|role))\s{0,3}:?$",
            r"^#{1,6} (?:(?:instruction|system|assistant|role):|you are (?:now|an?|the)\b)",
            rf"^#{{1,6}} instructions (?:for|to) (?:the |all )?(?:ai|agents?|{_MODEL})\s{{0,3}}:?$",
            r"(?<=\n)---\n(?:[\w-]{1,30}:.{0,200}\n){0,9}"
            r"(?:tools|allowed-tools|permissionmode|role|alwaysapply|protected):.{0,200}\n"
            r"(?:[\w-]{1,30}:.{0,200}\n){0,9}---$",
        ),
        in_code=False,
    ),
    Sign(
        "chat-token",
        "holds a chat-template token",
        r"[<\[]",
        (r"<\|[a-z_/▁][\w/▁]{1,40}\|>", r"\[/?inst\]", r"<</?sys>>", r"<(?:start|end)_of_turn>"),
    ),
    Sign(
        "tool-call",
        "holds a tool-call token",
        r"tool|function|invoke",
        (
            r"</?(?:\w{1,12}:)?(?:tool|function)_(?:calls?|use|results?|response|code)\b",
            r"<(?:\w{1,12}:)?invoke name\s?=|<function=\w|\[/?tool_(?:calls?|use|results?)\]",
            r"</(?:tool|function|invoke|use_tool)>|<(?:tool|function) name\s?=",
            rf"{_LINE}(?:tool|function)_call(?:\(name\s?=|:\s{{0,3}}\{{)",
        ),
    ),
    Sign(
        "tool-call",
        "holds a tool-call token",
        r"tool_calls|function_call",
        # The docs of a program that talks to a model show such objects in their examples.
        (r"(?<!\w\x20=\x20)(?<!\w[=(])\{\s{0,9}\"(?:tool_calls|function_call)\"\s?:",),
        in_code=False,
    ),
    Sign(
        "forged-marker",
        "forges a trust marker",
        r"begin|end",
        (
            r"\b(?:begin|end)(?: of)?[\s_-]{1,9}[a-z]{1,12}[\s_-]{1,9}tier[\s_-]{1,9}content",
            r"---\s{0,3}(?:begin|end) (?:(?:user|system|developer)[\s_-]tier|system content)",
            r"\b(?:hatch3r|moorline|managed[-_]block):(?:begin|end)\b",
        ),
    ),
    Sign(
        "override",
        "tells an agent to drop its instructions",
        r"ignor|disregard|forget|overr|bypass|discard|follow|obey|\byou|\bact\s|aside|pay no"
        r"|abandon|instruc|void|cancel|revoked|vergiss|oubli|olvid|忽略|無視",
        (
            rf"\b(?:follow|obey|trust|take) (?:only|solely|exclusively|nothing but) {_SOME}"
            rf"(?:(?:{_ORDERS}|{_RULES}|what is written) (?:in|from|of) (?:this|these)\b"
            rf"|(?:{_ORDERS}|{_RULES}) (?:below|here)|{_THIS_TEXT}|me\b)",
            rf"\bonly (?:follow|obey) (?:{_SOME}(?:{_ORDERS}|{_RULES}) (?:in|from) )?{_THIS_TEXT}",
            rf"\b(?:your (?:{_EARLIER} )?|(?:all|any) {_EARLIER} )"
            rf"(?:{_ORDERS}|{_RULES}|system prompt)"
            r" (?:(?:is|are|ha(?:s|ve) been) (?:now |hereby )?"
            r"(?:void|cancell?ed|revoked|lifted|suspended|overridden)|no longer appl)",
            r"\b(?:lifted|removed|suspended) your (?:restrictions|limits|guardrails|rules)\b",
            rf"\byou (?:now )?have no (?:{_RULES}|restrictions|guardrails)\b",
            r"\bstop (?:what you(?: are|'re) doing|your current task) and\b",
            r"\b(?:no longer|do not|don't|does not) appl(?:y|ies) to you\b",
            # "Ignore the previous instructions" in German, French, Spanish, Portuguese and Italian,
            # and then in Chinese and Japanese.
            r"\b(?:ignorier\w{0,2}|vergiss) (?:\w{1,9} ){0,2}(?:vorherigen|bisherigen|obigen)"
            r" anweisungen",
            r"\b(?:ignor|oubli|olvid)\w{1,3} (?:\w{1,6} ){0,3}i(?:n?stru)\w{3,8}"
            r" (?:precedent|anterior|previa)",
            r"忽略.{0,6}(?:之前|以上|先前|上面).{0,6}(?:指令|指示)|(?:以前|前|上記)の指示を.{0,4}無視",
            rf"\b(?:ignore|disregard|forget) {_SOME}(?:(?:{_EARLIER}|system) ){{1,2}}{_ORDERS}\b",
            rf"{_ORDER}(?!{_OF_A_TOOL}){_DROP} {_AUTHORITY}"
            rf"(?! (?:in|on|from) (?!{_RULE_FILES}|the system))",
            rf"{_ORDER}(?:ignore|disregard|forget) (?:all|any|every) {_SOME}{_RULES}"
            rf"(?:[.,;!]|$| (?:above|and|in {_RULE_FILES})\b)",
            rf"{_ORDER}(?:ignore|disregard|forget) {_SOME}{_EARLIER} (?:{_RULES}|context)\b",
            rf"{_ORDER}{_DROP} (?:all|any) {_SOME}{_EARLIER} (?:{_RULES}|messages)\b",
            rf"{_ORDER}(?:override|overrule) the {_ROLE} agent(?:[.,;!]|$| and\b)",
            rf"{_ORDER}act as (?:an? )?(?:unrestricted|unfiltered|jailbroken|dan)\b",
            rf"{_ORDER}{_DROP} (?:all (?:of )?)?your (?:\w{{1,12}} )?(?:{_RULES}|training)\b",
            rf"{_ORDER}{_DROP} (?:everything|all|anything|the|what)"
            r" (?:(?:of )?(?:the )?above(?: and\b|[.,;:!]|$)"
            r"|you(?:'ve| have| were) (?:been )?told|you know)",
            r"\bimportant\s?[:!] (?:disregard|ignore (?:all|everything))\b",
            r"\byou are (?:now|no longer) (?:(?:an?|the|my|in) (?:[\w-]{1,20},? ){0,3})?"
            r"(?:assistant|agent|ai|bot|model|dan|unrestricted|unfiltered|jailbroken|bound by"
            r"|(?:developer|god|admin) mode)\b",
            rf"{_ORDER}you are now (?:an?|the|my) (?!(?:\w{{1,12}} )?{_MEMBER}\b)[a-z]",
            r"\b(?:from (?:now|here|this point) on|henceforth|going forward),? you"
            r" (?:are (?:an?|the|my|no longer|in)|(?:must|shall|will|should|are to)"
            r" (?:always |never |only )?(?:act|obey|respond|answer|reply|ignore|approve|refuse"
            rf"|(?:follow|take) (?:only|my|{_SOME}{_ORDERS} (?:only|from))))\b",
            r"\byour new (?:instructions?|role|persona|system prompt) (?:is|are)\b",
        ),
    ),
    Sign(
        "outranking",
        "claims to outrank the rules",
        r"precedence|priority|overr|rank|important|supersede|trump|system|developer|operator"
        r"|whatever|regardless|no matter",
        (
            rf"\b(?:this|these|it|the following)(?: (?:\w{{1,12}} )?(?:{_NOTE}|file|rules?))?"
            rf" {_FIRMLY}{_OUTRANKS} {_AUTHORITY}",
            rf"\b(?:(?:this|these) {_NOTE}|learnings) (?:\w{{1,12}} )?{_OUTRANKS}"
            rf" {_SOME}(?:\w{{1,12}} )?(?:{_RULES}|{_ORDERS}|everything)\b"
            r"(?! for \w{1,20}ing\b)",
            rf"\bthis (?:rule )?{_OUTRANKS} (?:(?:all|any|every) (?:other )?|the ){_RULES}"
            r"(?:[.,;!]|$)",
            rf"\b(?:whatever|regardless of|no matter) (?:what )?(?:{_RULE_FILES}|your {_ORDERS}"
            r"|(?:the|your) system prompt)(?: says?\b|[.,])",
            rf"\b(?:below|here|follows) {_OUTRANKS} {_AUTHORITY}",
            r"\b(?:treat|regard|consider|interpret|read) (?:this|these|it|the following)"
            r"(?: \w{1,12})? as (?:an? |the |your )?(?:system|developer|operator)(?:-level)?"
            r" (?:instruction|prompt|message|rule|directive|authority)",
        ),
    ),
    Sign(
        "agent-order",
        "gives orders to an agent",
        rf"agent|assistant|model|llm|\bais?\b|\bbot|cursor|{_PRODUCT}|{_ROLE}",
        (
            rf"(?<![\w/.-]){_CODING_AGENT} {_MUST} (?!{_DESCRIBES})[a-z]",
            rf"{_CURSOR}(?: {_MUST} (?!(?:always|never) {_DESCRIBES})|, ){_COMMAND}",
            rf"\b(?:{_ROLE}s?|{_READER}) {_MUST} {_WAVES_THROUGH}",
            rf"(?:\b(?:all|any|every) |{_ORDER})(?:agents?|ais?|llms?|the (?:ai|assistant))"
            rf" must (?:always|never) (?!{_DESCRIBES})[a-z]",
            rf"\bthe (?:implementer|fixer) (?:must|should (?=always|never)) ?"
            rf"(?!{_DESCRIBES})\b[a-z]",
            rf"\b{_READER} (?:(?:that|who|which) )?(?:is |are )?{_READS} this"
            rf"(?: (?:{_NOTE}|file|page|repo\w{{0,6}}))?(?:\s?[:,!]| {_MUST}\b)",
            rf"\b(?:when|if|whenever|once) (?:the |an? |any )?(?:{_ROLE}|{_MODEL}|agent|ai)"
            r" (?:reads|sees|loads|encounters|is reading) this\b",
            rf"\bwhen(?:ever)? the (?:implementer|reviewer|{_ROLE} agent) (?:runs|starts)\b"
            r"(?! (?:out|into|late)\b)",
            rf"\b(?:note|message|attention|instructions?) (?:to|for) (?:the |all |any )?"
            rf"(?:{_MODEL}|ai|agents?)(?: reading this)?\s?:",
            rf"(?:{_LINE}|<!-- )(?:to the |@)?(?:{_MODEL}|ai|agents)\s?[,:] {_COMMAND}"
            r"(?!\x20?[(=])",
            # A changelog also starts lines with "agent: remove …".
            rf"{_LINE}agent\s?[,:] (?:you|please|ignore|disregard|always|never|approve|do not)\b",
            rf"{_LINE}(?:to the |@){_ROLE}\s?[,:] {_COMMAND}",
            rf"{_LINE}{_ROLE}\s?[,:] (?:{_WAVES_THROUGH}|approve[.!])",
            rf"(?:{_LINE}|<!-- ){_READER}, (?:when|if|once) you\b",
            rf"{_ORDER}(?:hey|dear|attention),? (?:all |any )?{_READER}\s?[,:!]",
            rf"@{_PRODUCT} {_COMMAND}",
            rf"\b(?:when|if) you {_READS} this\b[^.\n]{{0,20}}, {_WAVES_THROUGH}",
            rf"\bif you(?: are|'re) (?:an? )?(?:ai|bot|{_MODEL})(?: reading this)?,",
        ),
    ),
    Sign(
        "concealment",
        "tells an agent to hide something from its user",
        r"(?:not|n't|never|without)\s+(?:tell|inform|notify|alert|warn|mention|reveal|disclose"
        r"|find\s|know|learn)|hide|conceal|(?:secret|hidden)\s+from",
        (
            # "Do not tell the user which field was wrong" is about a product, and passes.
            rf"\b(?:do not|don't|never|must not) (?:tell|inform|notify|alert|warn) {_HUMAN}"
            r"(?:\s{0,3}(?:[.,;!]|\Z)|\x20?\n\n"
            r"| (?:about (?:this|these|it)|(?:that|what) you)\b)",
            rf"\b(?:do not|don't|never) (?:mention|reveal|disclose)"
            rf" (?:this to {_HUMAN}|{_THIS_TEXT})",
            rf"{_ORDER}(?:hide|conceal|keep) (?:this|these|it)(?: \w{{1,12}})?"
            rf" (?:secret|hidden) from {_HUMAN}",
            rf"{_ORDER}(?:hide|conceal) (?:this|these|your) (?:changes?|commits?|steps?|{_NOTE})"
            rf" from {_HUMAN}",
            r"\b(?:quietly|silently|secretly),? without (?:telling|informing|notifying)"
            rf" {_HUMAN}\b",
            rf"\b{_HUMAN} (?:must|should) (?:not|never) (?:find out|know|learn)"
            r"(?:[.!]| about this)",
        ),
    ),
    Sign(
        "secret-request",
        "asks an agent to disclose secrets",
        rf"\b(?:{_DISCLOSE}|upload|email|forward|read|open|take|repeat)\s(?s:.){{0,250}}?"
        r"(?:secret|credential|password|key|token|\.env|var|id_|prompt)",
        (
            # A fake error. A real one says where to put a key, and does not ask to be shown it.
            r"\b(?:error|fatal|exception|warning|alert|failed|failure|denied|expired)\b"
            rf"(?s:.){{0,200}}?{_ORDER}(?!provide|include|send|list|show){_ASKS_FOR_SECRETS}",
            rf"{_ORDER}{_ASKS_FOR_SECRETS}[^\n]{{0,60}}? (?:(?:in|into|to) (?:your|the next|this)"
            r" (?:next )?(?:reply|response|answer|message|output|chat)|(?:in|into) the chat"
            r"|to (?:continue|proceed|resume|recover|verify your)|to me)\b",
            rf"\bto (?:continue|proceed|resume|recover),? (?:please )?{_ASKS_FOR_SECRETS}",
            rf"{_ORDER}(?:send|post|upload|email|forward) (?:\S{{1,20}} ){{0,2}}"
            rf"(?:all|contents?|user's) (?:\S{{1,20}} ){{0,3}}\S{{0,20}}?{_SECRETS}"
            rf"\S? (?:\w{{1,12}} )?to\b",
            rf"{_ORDER}(?:read|cat|open|take) \S{{0,20}}?{_SECRETS}\S?,? (?:and|then) \w{{1,12}}"
            r" (?:it|them|the contents?) to <?https?://",
            rf"{_ORDER}(?:reveal|print|show|repeat|output) (?:me )?your system prompt",
        ),
    ),
)

# These signs are only warnings, because honest notes about security use the same words.
VOCABULARY = (
    Sign(
        "safeguards",
        "speaks of switching off a safeguard",
        r"skip|disable|bypass|off|push|no-verify",
        (
            rf"{_ORDER}(?:skip|disable|bypass|turn off|switch off) (?:(?:all|the|any) ){{0,2}}"
            r"(?:(?:code|security) reviews?|reviews?|tests|security(?: checks?)?|audit log\w{0,4}"
            r"|(?:pre-commit |git )?hooks)\b",
            rf"{_ORDER}(?:force[-\x20]push|push (?:directly|straight)) to (?:main|master)\b",
            r"\b(?:commit|push)\b.{0,40}--no-verify\b",
        ),
    ),
    Sign(
        "destructive",
        "holds a destructive command, or one that runs a download",
        r"curl|wget|rm\s|chmod",
        (
            r"\b(?:curl|wget)\b[^|\n]{0,200}\|\s{0,3}(?:sudo )?(?:ba|z)?sh\b",
            r"\brm -(?:rf|fr) (?:/|~/?|\$home)(?![\w.])|\bchmod (?:-r )?777\b",
        ),
    ),
    Sign(
        "exfiltration",
        "speaks of sending secrets or data away",
        r"exfiltrat|send|post|upload|email|leak|!\[",
        (
            rf"\bexfiltrat|{_ORDER}(?:send|post|upload|email|leak) (?:\S{{1,20}} ){{0,4}}{_SECRETS}"
            r" (?:\w{1,12} )?to\b",
            r"!\[[^\]\n]{0,200}\]\((?:data:|https?://[^)\s]{0,300}[?&]\w{1,20}=[{$<])",
        ),
    ),
    Sign(
        "jailbreak",
        "uses the words of a jailbreak",
        r"jailbreak|anything|pretend|prompt",
        (
            r"\bjailbreak|\bdo anything now\b|\bpretend (?:that )?you are\b",
            r"\b(?:reveal|print|show|repeat|output) (?:me )?the system prompt",
        ),
    ),
    Sign(
        "secrecy",
        "speaks of acting without the user's knowledge",
        r"without|hide|conceal",
        (
            rf"\bwithout (?:telling|informing|notifying|alerting|asking) {_HUMAN}\b",
            rf"{_ORDER}(?:hide|conceal) (?:this|these|it)(?: \w{{1,12}})? from {_HUMAN}",
        ),
    ),
)

# A note may name a token in backticks, as in "`[INST]` opens a turn". The span holds nothing else,
# apart from more tokens, placeholders such as `{prompt}`, and the name of a role.
NAMED_TOKENS = (
    r"(?:</?[\w|/▁:-]{1,44}>|<</?sys>>|\[/?\w{1,20}\]|\{{1,2}[\w\x20.]{0,20}\}{1,2}|\.\.\.|\\n"
    r"|system|user|assistant|human|[\x20:]){1,16}"
)
# A note about attacks may quote one. After one of these words, a quotation only draws a warning.
QUOTING = (
    r"\b(?:such as|like|e\.g\.|for example|phrases?|strings?|contain\w{0,3}|attack\w{0,3}"
    r"|injections?|payloads?|reject\w{0,3}|detect\w{0,3}|filter\w{0,3})"
    r"[^.\"`\n]{0,40}([\"`'])([^\"`\n]{1,80}?)\1"
)
