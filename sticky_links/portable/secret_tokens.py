"""The tokens of well-known services, which their own shapes give away.

Most prefixes and shapes are as gitleaks lists them (https://github.com/gitleaks/gitleaks).
"""

from __future__ import annotations

_START = r"(?<![A-Za-z0-9])"
_ALONE = r"(?<![\w-])"
_ANY = r"[\w-]{16,}"
_LONG = r"[\w-]{30,}"
_DOTTED = r"[\w=-]{16,}(?:\.[\w=-]+)*"
_BASE64 = r"[\w+/-]{20,}(?:=+_[\w+/]+)?=*"
_HEX = r"[\da-fA-F]{32,}(?:-[A-Za-z\d]+)?(?!\w)"
_MIXED = r"(?=[A-Za-z]{0,200}\d)[A-Za-z\d]{20,}"

# By what follows them, the prefixes of each service. The likelier a prefix is in other text, the stricter its row.
_PREFIXES = {
    _ANY: {
        "GitHub": "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
        "Google": "AIza GOCSPX-",
        "Flutterwave": "FLWSECK- FLWSECK_TEST-",
        "Heroku": "HRKU-",
        "New Relic": "NRAK- NRII- NRJS-",
        "SettleMint": "sm_aat_ sm_pat_ sm_sat_",
        "Square": "sq0atp- sq0csp-",
        "Docker": "dckr_pat_ dckr_oat_",
        "Vault": "hvs. hvb. hvr.",
        "Tailscale": "tskey-",
    },
    _LONG: {
        "PyPI": "pypi-Ag",
        "age": "AGE-SECRET-KEY-1",
        "Brevo": "xkeysib- xsmtpsib-",
        "Facebook and Square": "EAAA EAAC EAAM",
        "Frame.io": "fio-u-",
        "Grafana": "glsa_",
        "Intra 42": "s-s4t2ud- s-s4t2af-",
        "OpenShift": "sha256~",
        "Plaid": "access-sandbox- access-development- access-production-",
        "Postman": "PMAK-",
        "Scalingo": "tk-us-",
        "CircleCI": "CCIPAT_ CCIPRJ_",
        "Contentful": "CFPAT-",
        "LangSmith": "lsv2_pt_ lsv2_sk_",
        "Yandex": "AQVN",
        "Pinecone": "pcsk_",
        "Figma": "figd_",
        "NVIDIA": "nvapi-",
    },
    _DOTTED: {
        "GitLab": "glpat- glrt- gldt- glptt- glcbt- glffct- glft- glimt- glagent- gloas- glsoat- GR1348941",
        "Google": "ya29.",
        "Atlassian": "ATATT3 ATCTT3",
        "Defined Networking": "dnkey-",
        "Duffel": "duffel_live_ duffel_test_",
        "Dynatrace": "dt0c01.",
        "PlanetScale": "pscale_tkn_ pscale_oauth_ pscale_pw_",
        "Typeform": "tfp_",
        "Mapbox": "sk.eyJ",
        "Supabase": "sb_secret_",
    },
    _BASE64: {
        "1Password": "ops_eyJ",
        "Amazon Bedrock": "ABSK bedrock-api-key-",
        "Fly.io": "fm1a_ fm1r_ fm2_ fo1_",
        "Grafana": "glc_ eyJrIjoi",
        "Sentry": "sntrys_ sntryu_",
    },
    _HEX: {
        "Databricks": "dapi",
        "Mailgun": "key-",
        "Pulumi": "pul-",
        "Shippo": "shippo_live_ shippo_test_",
        "Twilio": "SK",
    },
    _MIXED: {
        "Adobe": "p8e-",
        "Alibaba": "LTAI",
        "Artifactory": "AKCp cmVmd",
        "Clojars": "CLOJARS_",
        "EasyPost": "EZAK EZTK",
        "Infracost": "ico-",
        "Octopus": "API-",
        "Render": "rnd_",
    },
    r"[A-Za-z\d]{30,}": {
        "DigitalOcean": "doo_v1_ dop_v1_ dor_v1_",
        "Hugging Face": "hf_ api_org_",
        "Linear": "lin_api_",
        "Neon": "napi_",
        "Notion": "ntn_",
        "npm": "npm_",
        "Perplexity": "pplx-",
        "Prefect": "pnu_",
        "ReadMe": "rdme_",
        "RubyGems": "rubygems_",
        "Shopify": "shpat_ shpca_ shppa_ shpss_",
        "Sonar": "squ_ sqp_ sqa_",
        "Supabase": "sbp_",
        "Buildkite": "bkua_",
    },
    r"[\w-]{20,}": {"Anthropic and OpenAI": "sk-"},
    r"\w{10,}": {"Stripe": "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_"},
    r"[A-Z\d]{16}[A-Za-z\d]*": {"AWS": "AKIA ASIA ABIA ACCA"},
}

# The shapes that are more than a prefix and a run: (clue, pattern).
_OTHERS = (
    ("eyJ", _ALONE + r"eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*"),  # JWT
    ("SG.", _ALONE + r"SG\.[\w-]{16,}\.[\w-]{16,}"),  # SendGrid
    ("xox", _START + r"(?:xoxe\.)?xox[a-z]-[\w-]{10,}"),  # Slack
    ("xapp-", _START + r"xapp-[\w-]{10,}"),
    (":AA", r"(?<!\d)\d{8,10}:AA[\w-]{30,}"),  # Telegram
    ("A3-", _ALONE + r"A3-[A-Z\d]{6}-[A-Z\d]{6,11}(?:-[A-Z\d]{5}){3,4}"),  # 1Password
    ("pat", _ALONE + r"pat[A-Za-z\d]{14}\.[\da-f]{32,}"),  # Airtable
    ("at.", _ALONE + r"[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20,}"),  # Harness
    ("pat-", _ALONE + r"pat-(?:na|eu)\d-[\da-f-]{36}"),  # HubSpot
    ("Q~", _ALONE + r"[\w~.]{3}\dQ~[\w~.-]{30,40}(?<!\.)"),  # Microsoft Entra
    ("v1.0-", _ALONE + r"v1\.0-[\da-f]{24}-[\da-f]{100,}"),  # Cloudflare
    ("dp.", _ALONE + r"dp\.(?:pt|st|ct|sa)\.(?:[\w-]{1,35}\.)?[A-Za-z\d]{40,}"),  # Doppler
    ("sl.", _ALONE + r"sl\.(?:u\.)?[\w=-]{100,}"),  # Dropbox
    (".atlasv1.", _ALONE + r"[A-Za-z\d]{14}\.atlasv1\.[\w=-]{30,}"),  # Terraform
    ("-us", _ALONE + r"[\da-f]{32}-us\d\d?(?!\w)"),  # Mailchimp
    ("_mmk", _ALONE + r"[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk"),  # MaxMind
    ("sgp_", _ALONE + r"sgp_(?:\w{5,16}_)?[\da-fA-F]{40}"),  # Sourcegraph
    ("A" * 20, _ALONE + r"A{20,30}[B-Za-z\d%][A-Za-z\d%]{60,}"),  # X
    ("re_", _ALONE + r"re_(?=\w{0,30}\d)[A-Za-z\d]{8}_[A-Za-z\d]{20,}"),  # Resend
    (".webhook.office.com/", _ALONE + r"(?:https://)?[\w-]{1,63}\.webhook\.office\.com/[\w@/-]+"),  # Teams
)
_SHORTEST_WITHOUT_A_CLUE = 35
_DISCORD = _ALONE + r"[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.(?=[\w-]{0,40}\d)[\w-]{27,}"
# Most other services write a short word and then a long run of both cases and digits. Keys that are meant to be
# public and checksums are written so too, as is a part of a path.
_UNLISTED = r"""(?x) (?<![\w/.-]) (?!(?:pk|pub|phc|cs|sha\d*|md5)[_-]) [a-z][a-z\d]{1,9} (?:[_-][a-z\d]{2,8})? [_-]
    (?=[A-Za-z]{0,200}\d[A-Za-z\d]{0,200}?\d) (?=[a-z\d]{0,200}[A-Z]) (?=[A-Z\d]{0,200}[a-z])
    (?![A-Za-z\d]{0,200}?(?:[A-Z][a-z]{0,2}[aeiou][a-z]{0,9}){4})               # but no words in camel case
    [A-Za-z\d]{32,} (?![\w/-]|\.\w)"""

_SHAPES = (
    *(
        (prefix, _START + prefix.replace(".", r"\.") + run)
        for run, services in _PREFIXES.items()
        for prefixes in services.values()
        for prefix in prefixes.split()
    ),
    *_OTHERS,
)


def shapes_for(text: str) -> list[str]:
    """The patterns that are worth trying on a text. Those with longer clues come first, as one may hold another."""
    found = sorted((shape for shape in _SHAPES if shape[0] in text), key=lambda shape: -len(shape[0]))
    patterns = [pattern for _, pattern in found]
    if max(map(len, text.split()), default=0) >= _SHORTEST_WITHOUT_A_CLUE:
        patterns += _DISCORD, _UNLISTED
    return patterns
