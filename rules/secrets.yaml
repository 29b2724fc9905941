# What is masked before any text is stored or shown. With a group, only the group is masked.
# Each example must lose a part, and each counterexample must stay whole.
secrets:
  - id: private-key
    match: ['(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)']
    examples: ['-----BEGIN PRIVATE KEY----- bWFkZSB1cA== -----END PRIVATE KEY-----']
  - id: url-password
    match: ['\b[a-z][a-z0-9+.-]*:\\?/\\?/[^\s/:@"]*:([^\s"]+)@[\w\[]', '\b[a-z][a-z0-9+.-]*://([\w-]{16,})@']
    examples: ['postgres://app:madeup@db.example.com/crm', 'https://0123456789abcdef01@example.com/1']
    counterexamples: ['https://example.com:8443/a', 'ssh://git@example.com']
  - id: authorization-header
    match:
      - '\bbearer(?:\s|\\[nt]|\\u001b\[[\d;]*m)+([\w.~+/=|:-]*(?:\d|[._-]\w)[\w.~+/=|:-]*|[\w.~+/=-]{12,})'
      - '\bauthorization\W{1,6}(?:basic|token|bot|digest|api-?key|key|ssws|[\w-]+-(?:token|key))\s+([^\s"\x27\\]+)'
      - '\bauthorization\\?["\x27]?\s*[:=]\s*\\?["\x27]?([\w.~+/=-]{16,})'
      - '\b(?:set-)?cookie\\?["\x27]?:\s*\\?["\x27]?([^\n"\x27]*=[^\n"\x27]+)'
    examples: ['Authorization: Bearer made.up.1234', 'Authorization: Basic bWFkZTp1cA==', 'Cookie: s=madeup']
    counterexamples: [Bearer token is missing, 'Authorization failed: no scope']
  - id: named-secret
    match:
      - '(?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|private|secret|auth|license|subscription|account|signing|master)[ _-]?key|credentials?)(?:[_-]?(?:id|key|value))?\\*["\x27]\s*(?::|=>?)\s*\\*["\x27]((?:[^"\x27\\]|\\[^"\x27])+)'
      - '(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|auth|signature|\bsig)\s?=\s?\\*["\x27]([^"\x27\\\n]+)'
      - '(?:pass(?:word|wd|phrase)?|\bpwd|secret|token|key|credentials?|auth|signature|\bsig)=([^\s&"\x27\\;,]+)'
      - '(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret|auth|subscription)[ _-]?key)(?: provided| is| was)?\s*[:=]?\s+\\*["\x27]?([\w.~+/=!@#$%*-]{3,}\d[\w.~+/=!@#$%*-]{3,}|[\w~+/=-]{24,})'
      - '(?:pass(?:word|wd|phrase)|_secret|_token|api[_-]?key)\s*[:=]\s*\\*["\x27]?([^\s"\x27\\,}]{6,})'
      - '\bpass(?:word|phrase) is\s+["\x27]?(\S*[\d!@#$%]\S*)'
      - '--(?:password|token|secret|api-key)\s+["\x27]?([^\s"\x27\\]+)'
      - '\s(?:-u|--user)\s+\\*["\x27]?[^\s:"\x27]*:([^\s"\x27\\]+)'
      - '\b(?:sshpass -p ?|mysql\w*\b[^\n|;&]* (?-i:-p))["\x27]?([^\s"\x27\\]+)'
    examples:
      - '{"api_key": "made up"}'
      - 'GET /v1?key=madeup&page=2'
      - 'Incorrect API key provided: made-up-1234'
      - 'password: madeup'
      - 'curl -u app:madeup https://example.com'
    counterexamples: [invalid_api_key, Access token expired, '{"error":"invalid_token"}']
  - id: jwt
    match: ['(?-i:eyJ)[\w-]{6,}(?:\.[\w-]*){0,4}']
    examples: [eyJtYWRlIjoidXAifQ.eyJhIjoxfQ.bWFkZXVw]
  - id: vendor-key
    match:
      - '(?-i)\b(?:sk|rk|pk|whsec|shp[a-z]{2}|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|npm|hf|pypi|dop_v1|lin_api|ntn|gsk|pplx|xai|tvly|sq0[a-z]{3}|pat-[a-z]{2}\d|xkeysib)[_-][\w-]{12,}'
      - '(?-i)\b(?:(?:AKIA|ASIA)[A-Z0-9]{12,}|AIza[\w-]{20,}|ya29\.[\w.-]{16,}|SG\.[\w.-]{20,}|(?:SK|key-)[0-9a-f]{32})'
      - '\d{6,12}:[\w-]{30,}'
    examples: [sk-made-up-made-up-1, 'AKIAMADEUPMADEUP', 'bot1234567:madeupmadeupmadeupmadeupmadeup00']
    counterexamples: [task-list-for-monday, sk-learn]
  - id: webhook-url
    match:
      - '(?:hooks\.[\w.-]+|[\w.-]*webhook\.office\.com|hc-ping\.com|/api/webhooks|/webhooks?|/hooks)\\?/([\w@./\\-]{12,})'
      - '\b(?:slack|discord|tgram|pagerduty|ntfys?|msteams|pover|opsgenie|gchat)://([^\s"\x27]+)'
    examples: ['https://hooks.example.com/services/T0/B0/madeupmadeup', 'slack://T0/B0/madeup']
    counterexamples: ['https://example.com/docs/hooks']
  - id: card-number
    match: ['\b(?:4\d{3}|5[1-5]\d\d|6011)(?:[ -]\d{4}){3}\b', '(?:card|pan|cc)[\w ]{0,8}\W{1,5}(\d{15,16})\b']
    examples: [4000 0000 0000 0000, '"card_number": "4000000000000000"']
    counterexamples: ['1798872049874']
