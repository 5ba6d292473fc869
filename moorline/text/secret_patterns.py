"""What secrets look like, and where people write them. This module holds data only.

The patterns are strings, not compiled objects: compiling them all would take longer than a hook
may run, so each one is compiled only when a text holds one of its `needles`.
"""

from typing import NamedTuple


class Shape(NamedTuple):
    """A pattern whose last group is the secret part of what it matches."""

    category: str
    needles: str
    """Lower-case texts, separated by spaces. Every match contains one. `+` stands for a space."""
    pattern: str


VENDOR_KEYS = (
    Shape("aws-key", "akia asia", r"A[KS]IA([0-9A-Z]{16})(?![0-9A-Za-z])"),
    Shape("github-token", "ghp_ gho_ ghu_ ghs_ ghr_", r"gh[pousr]_([A-Za-z0-9]{30,})"),
    Shape("github-token", "github_pat_", r"github_pat_(\w{40,})"),
    Shape("gitlab-token", "glpat- glptt- glrt- gldt-", r"gl(?:pat|ptt|rt|dt)-([\w-]{20,})"),
    Shape("slack-token", "xox xapp-", r"(?:xox[abeprs]|xapp)-(\d[A-Za-z0-9-]{14,})"),
    Shape("slack-webhook", "hooks.slack.com", r"hooks\.slack\.com/services/T\w+/B\w+/(\w{20,})"),
    Shape("webhook", "/api/webhooks/", r"discord(?:app)?\.com/api/webhooks/\d+/([\w-]{40,})"),
    Shape("stripe-key", "k_live_ k_test_", r"[sr]k_(?:live|test)_([A-Za-z0-9]{20,})"),
    Shape("stripe-key", "whsec_", r"whsec_([A-Za-z0-9]{30,})"),
    Shape("api-key", "sk-", r"sk-(?:(?:ant|proj|svcacct|admin|or)-([\w-]{24,})|([^\W_]{20,}))"),
    Shape("google-key", "aiza", r"AIza([\w-]{35})"),
    Shape("google-key", "gocspx- ya29.", r"(?:GOCSPX-|ya29\.)([\w-]{28,})"),
    Shape("npm-token", "npm_", r"npm_([A-Za-z0-9]{36,})"),
    Shape("pypi-token", "pypi-ag", r"pypi-Ag([\w-]{40,})"),
    Shape("huggingface-token", "hf_", r"hf_([A-Za-z0-9]{34,})"),
    Shape("sendgrid-key", "sg.", r"SG\.([\w-]{20,24}\.[\w-]{40,})"),
    Shape("azure-key", "accountkey=", r"AccountKey=([A-Za-z0-9+/]{60,}=*)"),
    Shape("azure-key", "q~", r"([\w~.]{3}\dQ~[\w~.-]{31,34})"),
    Shape("age-key", "age-secret", r"AGE-SECRET-KEY-1([0-9A-Z]{50,})"),
    Shape("digitalocean-token", "_v1_", r"do[opr]_v1_([0-9a-f]{64})"),
    Shape("shopify-token", "shpat_ shpca_ shppa_ shpss_", r"shp(?:at|ca|pa|ss)_([0-9a-f]{32,})"),
    Shape("vault-token", "hvs. hvb.", r"hv[sb]\.([\w-]{24,})"),
    Shape("square-token", "sq0", r"sq0(?:atp|csp)-([\w-]{22,})"),
    Shape("docker-token", "dckr_pat_", r"dckr_pat_([\w-]{24,})"),
    Shape("databricks-token", "dapi", r"dapi([0-9a-f]{32})"),
    Shape("atlassian-token", "atatt3", r"ATATT3([\w=-]{100,})"),
    Shape("telegram-token", ":aa", r"(?:bot)?\d{8,10}:AA([\w-]{33})"),
    Shape(
        "api-key",
        "lin_api_ glsa_ gsk_ xai- pplx- pmak- dp.pt. pscale_ sbp_ ntn_ sntrys_ tskey- rubygems_",
        r"(?:lin_api_|glsa_|gsk_|xai-|pplx-|PMAK-|dp\.pt\.|pscale_(?:tkn|pw)_|sbp_|ntn_|sntrys_"
        r"|tskey-[a-z]+-|rubygems_)(?=[\w-]{0,12}[^\W_]{20})([\w-]{32,})",
    ),
    Shape(
        "api-key",
        "ltai absk akcp atbb clojars_ squ_ sqp_ sntryu_ key-",
        r"(?:LTAI|ABSK|AKCp|ATBB|CLOJARS_|sq[up]_|sntryu_|(?<!-)key-(?=[0-9a-f]{32}\b))"
        r"(?=[a-zA-Z]*\d)([A-Za-z0-9+/=]{20,})",
    ),
    Shape("jwt", "eyj", r"(?<![_-])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.([\w-]{16,})"),
    Shape(
        "private-key",
        "-----begin",
        r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?=(?:[ \t\r]*\n|\\n)[\s>]*(?:[\w+/]|\Z)| ?[\w+/]{20}|\s*\Z)"
        r"((?:(?!-----)[^`]){0,16000}-----END [A-Z0-9 ]{0,40}-----|(?:\s+[\w+/=]{16,})*)",
    ),
)
"""Keys that their issuer marks with a prefix. They are secrets wherever they stand."""

_ARGUMENT = r"""(?:'([^'\n]{1,200})'|"([^"\n]{1,200})"|([^\s'"`]{1,200}))"""
_COMMAND_LINE = r"\b(?:[^\n|;]|(?<=\\)\n){0,300}?\s"
_PAIR = r"""\(\s*["'][^"'\n]{1,80}["'],\s*["']([^"'\n]{1,200})["']"""

# Most vendors follow one scheme: a short prefix, and a long run of mixed letters and digits. So do
# checksums, publishable keys and the ids of some APIs, whose prefixes are excepted.
PREFIXED_RUN = (
    r"(?<![\w/+.=#?&%-])(?!sha\d|(?:pk|phc|call|msg|req|resp|run|toolu|chatcmpl|cs|price)[_-])"
    r"[A-Za-z][A-Za-z0-9]{1,9}(?:[_-][a-z0-9]{1,8})?[_-]"
    r"((?=[\w-]{0,40}[a-z])(?=[\w-]{0,40}[A-Z])[\w-]{32,300}+)(?![/+=]|\.\w)"
)

PLACES = (
    Shape("password", "@", r"://[^\s/:@]{0,64}:(?!\d+[/?#])([^\s/`\"]{1,200})@[\w\[$<{]"),
    Shape("password", "://", r"://[^\s/:@]{0,64}:(?!\d+/)([\w+/=]{12,200})@\w"),
    Shape("token", "@", r"://([\w-]{20,200})(?::[\w-]{0,20})?@(?![\w.]*sentry)"),
    Shape("password", "@tcp( @unix(", r"\w:([^\s:]{1,200})@(?:tcp|unix)\("),
    Shape(
        "password",
        "curl",
        rf"curl{_COMMAND_LINE}(?:-[a-zA-Z]{{0,5}}[uU] ?|--(?:proxy-)?user[ =])"
        r"""(?:'[^':\n]*:([^'\n]+)'|"[^":\n]*:([^"\n]+)"|[^\s:]*:['"]?([^\s'"`]+))""",
    ),
    Shape("token", "curl", rf"""curl{_COMMAND_LINE}(?:-u|--user) ['"]?([\w-]{{20,200}}):"""),
    Shape("password", "http", r"""\bhttps? (?:-a|--auth)[ =]['"]?[^\s:]*:([^\s'"`]+)"""),
    Shape("password", "mysql mariadb", rf"(?:mysql|mariadb)\w*{_COMMAND_LINE}-p{_ARGUMENT}"),
    Shape(
        "password",
        "sshpass login mongo",
        rf"\b(?:sshpass|login|mongo(?:sh|dump|restore)?){_COMMAND_LINE}-p ?{_ARGUMENT}",
    ),
    Shape("password", "redis-cli", rf"redis-cli{_COMMAND_LINE}-a {_ARGUMENT}"),
    Shape("password", "ldap", rf"ldap(?:search|add|modify){_COMMAND_LINE}-w {_ARGUMENT}"),
    Shape("password", "sqlcmd", rf"sqlcmd{_COMMAND_LINE}-P ?{_ARGUMENT}"),
    Shape("password", "identified", rf"(?i)identified (?:with \w+ )?by (?=['\"]|\S*\d){_ARGUMENT}"),
    Shape("password", "auth login credential", rf"(?i)(?:auth|login|credentials?) ?=? ?{_PAIR}"),
    Shape(
        "password",
        "login log-in log+in signin sign-in sign+in creds credentials account /pw /pass",
        r"(?i)\b(?:log[ -]?in|sign[ -]?in|cred(?:ential)?s|account|\w+/p(?:w|ass|assword))\b"
        r"[^\n/]{0,40}?[:>\s]"
        r"[`*]{0,2}[\w.@+-]{2,60}(?:[`*]{0,2} / `?|:|`/`|/(?=[^\s/]*[!@#$%]))"
        r"([^\s`/]{0,60}[^\s`/.,;)])(?![^\s`.,;)])",
    ),
    Shape("basic-auth", "basic", r"(?i)\bbasic +([A-Za-z0-9+/]{12,}+=*)"),
    Shape("basic-auth", "auth", r"""(?i)auth["']? ?[:=] ?["']?([A-Za-z0-9+/]{12,}+=*)"""),
    Shape("token", "bearer", r"(?i)\bbearer +([\w+/=.~-]{15,}[\w=])"),
    Shape("token", "authorization", r"""(?i)authorization\W{1,5}(?:\w+ )?([\w+/=.~-]{20,}+)"""),
    Shape("token", "sig= signature=", r"(?i)[?&](?:sig|x-amz-signature)=([\w%+/=-]{20,}+)"),
    Shape("token", "cookie", r"(?i)cookie: [^\n]{0,200}?(?:sess\w*|sid)=([\w%+/=.-]{20,}+)"),
)
"""Places in addresses, commands and headers where a credential goes without being named."""

# A label is a name that announces a secret: `DB_PASS`, `clientSecret`, "the staging password".
LABEL_NEEDLES = "pass|ps?w|secret|token|key|credential|kennwort|contraseña|senha|mnemonic"
PASSWORD_WORD = (
    r".*(?:passw(?:or)?d|passwort|passphrase|passcode|ps?wd)|passe|kennwort|contraseña|senha"
    r"|mnemonic|(?:db|mysql|pg|require|store|key|ssh|root|admin|user|bind|smtp)?(?:pass|pw)"
)
TOKEN_WORD = r".*(?:secret|token)|credentials?|(?:api|access|secret|private|auth|app|license)key"
PRIVATE_KINDS = frozenset(
    "api access secret private signing encryption master auth app client admin license".split()
)
"""Words that make the following "key" or "token" certain to be a credential."""
PUBLIC_KINDS = frozenset(
    """
    public pub publishable site cache primary foreign sort partition idempotency dedup object
    lookup gpg pgp host recv page next continuation cursor pagination sync cancellation correlation
    request trace csrf xsrf websocket
    """.split()
)
"""Words that make the following "key" or "token" an identifier which anyone may see."""
ABOUT_A_SECRET = frozenset(
    """
    file path dir name names id ids url uri ref arn hash hashed digest salt length len min max size
    type field env var policy algorithm encoder hasher format pattern regex prefix header label
    hint prompt reset manager expiry expires ttl count limit usage endpoint fingerprint command
    version changed stdin protected based less
    """.split()
)
"""Words that make a label name something else: `password_file`, "password hash"."""

_CLOSERS = r"""\\?["'`*_\])]{0,4}"""
_ASIDE = r"(?: \([^()\n]{1,40}\)| (?:for|of|on|in|to) [^\n:=|.]{1,40}?)?"

# What may stand between a label and its value. The first that matches is used.
ASSIGNS = (
    rf"{_CLOSERS}(?:: ?\w{{1,12}} =|[ \t]{{0,40}}(?::=|=>|[?!=]?==?))[ \t]{{0,40}}",
    rf"""{_CLOSERS}\r?\n[ \t]{{0,40}}value: ?|["']?,? (?:"?value"?[=:] ?)?(?=["'])""",
    r"""\((?=["'])|>(?=[^<\s]{1,200}</)""",
)
"""These are code or configuration, so what follows is a literal value."""
STATES = (
    rf"{_CLOSERS}{_ASIDE}{_CLOSERS}[ \t]{{0,40}}[:：](?:\*\*|__)?[ \t]{{0,40}}"
    r"(?:(?:[>|]-?)?\r?\n(?:\s{0,20}```\w{0,12}\r?\n)?[ \t]{0,40}(?=\S{6,300}\r?(?:\n|$)))?",
    rf"{_CLOSERS}[ \t]{{0,40}}(?:\||[-–—→]>? |</t[dh]>\s{{0,40}}<td>)[ \t]{{0,40}}",
    rf"{_CLOSERS}(?:\s[\w'’()`-]{{1,24}}){{0,8}}?\s(?:is|was|to|be|ist|lautet|est|es):?\s"
    r"(?:(?:now|still|currently|just|always|set to|changed to):?\s)?",
    r"[ \t]{1,40}",
)
"""These are also ordinary prose, so what follows may be a description: "Password: required"."""

PLACEHOLDER = (
    r"(?i:example|sample|dummy|placeholder|redacted|change[_-]?(?:me|this|it)|replace[_-]?(?:me|w)"
    r"|x{4}|(?<![a-z])(?:your|fake|todo(?![a-z]))|[_-]here$)|\*{3}|\.{3}|…|•"
    r"|\$\{\w|\$\(\w+[ )]|\{\{|^#?\{[\w.]*\}|^<.*>|^<\w|^%\(?\w+(?:%|\)s)$|^\[[A-Za-z _-]+\]?$"
    r"|^\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+\d?|[a-z]+(?:[A-Z][a-z]+)+|env:\w+)$"
)
"""A value that stands for a secret: `<TOKEN>`, `$DB_PASS`, `your-key-here`."""
TEXTBOOK_PASSWORD = (
    r"(?:my|the|a|some|very|super|top|new|old|strong|secure|secret|s3cre3?t|s3cr3t|pass|word|phrase"
    r"|pwd|admin|root|user|test|demo|dev|local|guest|default|postgres|mysql|db|foo|bar|baz|abc"
    r"|qwerty|open ?sesame|[_ -])*(?:1|12|123|1234|12345|123456|12345678)?"
)
"""The passwords that manuals print: `mysecretpassword`, `admin123`."""
PUBLISHED_EXAMPLES = (
    "SflKxwRJSMeKKF2QT4fw",  # The signature of jwt.io's sample token.
    "4eC39HqLyjWDarjt",  # The test key in Stripe's manual.
    "Eby8vdM02xNOcqFl",  # The fixed key of Azure's storage emulator.
    "2YotnFZFEjr1zCsi",  # RFC 6749's access token,
    "tGzv3JOkF0XG5Qx2",  # and its refresh token.
    "123e4567-e89b-",
    "550e8400-e29b-",
)
"""Parts of the sample credentials that are copied from manual to manual."""
NOT_A_VALUE = (
    r"(?:[a-z][a-z0-9+]*:)?//\w|(?:arn|vault|env|file|sha\d+|md5):|ENC[\[(]|#\w+(?:-[a-z]+)+$"
    r"|\$(?:2[abxy]?|[156y]|argon2\w+)\$|\^[(\[]|[a-z][a-z0-9_-]*(?:/[a-z0-9_.-]+)+$"
    r"|pbkdf2[_:-]sha|(?:~|\.{1,2}|\$\w+)?/[a-z_.][\w.-]*(?:/|$)|[A-Z]:\\|--?[a-z]+(?:-|=|$)"
    r"|[\w.+-]+@(?:[a-z0-9-]+\.)+[a-z]{2,}$|[\w/-]+\.(?:[a-z]{2,4}|p12)$|.*(?:\]\(|\w://)"
)
"""The start of something that points to a secret or is made from one: a path, a link, a hash."""
CODE = (
    r"[&*!@$:]{0,2}[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!?[(\[<:].*)?[!?]?"
    r"|[(\[{].*"
)
"""An expression: `config.db2.password`, `hash_v2(raw)`, `Option<String>`."""
TERM = (
    r"(?i)(?<![a-z])(?:pbkdf2?|argon2(?:id|i|d)?|[bs]crypt|sha-?\d+|md5|hmac|aes-?\d+|rsa-?\d+"
    r"|[her]s(?:256|384|512)|ed25519|base(?:32|58|64)|utf-?\d+|oauth-?2|x\.?509|pkcs-?#?\d+|[2m]fa"
    r"|1password|auth0|fido2|(?:rfc|iso|cve|fips)-?\d+|(?:var)?char|u?int\d+|uuid(?:v?\d)?|ipv[46]"
    r"|k8s|i18n|wpa[23]|ntlmv2|psycopg2|sqlite3|python3|win32|log4j)(?![a-z])"
)
"""Names of algorithms, formats and products that have digits in them, as passwords do."""
QUANTITY = (
    r"\d{1,4}(?:[-+–/]\d*)?(?:[A-Za-z]{1,5}|(?:-[A-Za-z]+)+)|\d+x\d+|[A-Z]{1,10}-\d+"
    r"|\W?v?\d+(?:\.\w+)+(?:-[\w.]+)?|\d{4}-\d\d-\d\d[\w:.+-]*|\w*#\d+"
)
"""A measure, ticket, version or date: `12-character`, `AUTH-41`, `v2.1.0`."""
DESCRIPTIVE_WORDS = ABOUT_A_SECRET | frozenset(
    """
    password passwords passphrase passwd pass pwd secret secrets token key credential credentials
    auth authentication authorization user username string str text value input config settings
    required optional encrypted generated random stored provided configured unset empty undefined
    vault keychain keyring environment variable characters chars enter confirm invalid incorrect
    wrong missing see ask same none null current automatically minimum maximum letters digits words
    """.split()
)
"""Words that people use to talk about a password, and seldom in one."""
GRAMMAR_WORDS = frozenset(
    """
    a an the is are was be been to of in on at by for from with and or not no if it its this that
    as you we must should can will may only when which has have each any per
    every never always using via than after before between into over under once until unless but
    least most more all some other our their they does do also still being here there where what
    """.split()
)
"""Words that tell a sentence from a passphrase, which is a row of unrelated words."""
IDENTIFIER_CUE = (
    r"(?i)(?:commit|sha\d*|hash|digest|checksum|fingerprint|(?<![a-z])u?u?id|(?-i:Id)|revision|etag"
    r"|integrity|public|ssh-\w+|version)s?(?:\W{1,5}(?:is|of)?\W{0,3})$"
    r"""|\w["']: ?["']$"""
)
"""What explains a random-looking value that follows: a word such as "commit", or its JSON key."""
