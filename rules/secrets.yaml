# What is masked before any text is stored or shown. With a group, only the group is masked.
# Each example must lose a part, and each counterexample must stay whole.
# \x27 is a single quote. Patterns see an escaped \n or \t as that character and a space.
# A count such as {20} near the start of a pattern slows all of them; use + and `check: random`.
secrets:
  # By label. `after` has the labels, and `match` the ways to write a value behind one.
  - id: named-secret
    after: &labels
      - 'pass(?:word|wd|phrase|code|wort)(?:[_-]?(?:confirm\w*|hash|\d))?'
      - '(?:\b|_|require)(?:pass|pw|pwd|psk)|(?-i:[a-z]P(?:ass|wd))'
      - 'kennwort|contraseña|\bsenha|mot de passe|パスワード|密码'
      - 'secret(?:[_-]?(?:id|value))?|token|credentials?|creds|\bjwt'
      - 'mnemonic|seed[ _-]?phrase|security[ _-]?answer|(?:recovery|backup)[ _-]?codes?'
      - '(?:api|app|access|account|auth|client|consumer|license|subscription)[ _.-]?key'
      - '(?:private|secret|signing|encryption|master|admin|service)[ _.-]?key|(?-i:_KEY)'
    match:
      - '[\]"\x27`* ]*[:=][>=]?[\s*\[]*"((?:[^"\\\n]|\\.)+)'
      - '[\\"\x27 ]*[:=]>?[\s\[]*\\+"((?:[^"\\\n]|\\+[^"\\])+)'
      - '[\]"\x27`* ]*[:=][>=]?[\s*\[]*b?[\x27`]([^\x27`\n]+)'
      - '(?:(?:&quot;|&#3[49];|%22|\\u0022)(?::|%3A|%20|[ +])*){2}(.+?)(?:&quot;|&#3[49];|%22|\\u0022)'
      - '(?:&gt;|\\u003e)(\S+?)(?:&lt;|\\u003c)/'
      - '\\*["\x27]: ?(\d+)'
      - '\]?(?:=|%3D|\\u003d)([^\s"\x27\\=>]\S*?)(?:[&;,][\w;.-]+=|[,;.)\]}]*(?:\s|\\*["\x27]|$))'
      - '(?: [\w:]+=[^<>]*)?>\s*(?:<!\[CDATA\[)?([^<\s][^<\n]*?)\s*(?:\]\]>|</)'
      - '[\\"\x27,\s]+value[\\"\x27]*[:=][\\"\x27 ]*([^\s"\x27\\]+)'
    not_after: &other-things
      - '(?:page|next|sync|continuation|cursor|idempotency|public|unexpected)[ _-]?(?:token|key)\W*'
      - '(?:object|cache|partition|primary|issue|project)_key\W*'
      - '(?:/etc/passwd|jsonwebtoken)\W*'
    keep:
      - '^(?:true|false|null|none|nil|undefined|\(?string\)? ?|str|bearer|include|same-origin|\W+|\d{1,3})$'
      - '^(?:\[redacted|&\w+=|\$[{(]|\{\{|<[\w -]+>|your[ _-]|(?-i:\$[A-Z_]+$))'
      - '^(?:process\.env|os\.environ|os\.getenv|/(?:home|root|users|tmp|etc|var|run)\b)'
      - '^(?:is|must|can.?t|cannot|should|this field|the \w+|too) \w|^(?:required|invalid|missing|expired)\b'
    examples:
      - '{"api_key": "made up"}'
      - '{"body": "{\"pass\": \"madeup\"}"}'
      - '**Kennwort:** `madeup`'
      - '{&quot;token&quot;:&quot;madeup&quot;}'
      - '&lt;token&gt;madeup&lt;/token&gt;'
      - '{"password":11112222}'
      - 'SIGNING_KEY=madeup&madeup'
      - 'seed_phrase="madeup madeup"'
      - '<password>madeup</password>'
      - '{"name": "CRM_SECRET", "value": "madeup"}'
    counterexamples:
      - '{"error":"invalid_token"}'
      - '{"max_tokens": 4096, "pass": 12}'
      - '{"nextPageToken": "abc"}'
      - 'API_KEY=$CRM_KEY'
      - 'PWD=/home/app'
      - 'PROJECT_KEY=SHOP'
      - '"jsonwebtoken": "9.0.2"'
      - 'token=process.env.TOKEN'
      - '{"errors": {"password": "is too short"}}'
  # Across any other punctuation or markup, a word is mostly prose. One with a digit or a sign is not.
  - id: secret-in-prose
    after: *labels
    match:
      - '(?: (?:provided|is|was|ist|est?|é|to|of|for \S+ is))?(?:[\s:*|("\x27`\\\]—–]| =>?|["\x27],|</?\w+>|some\()+([^\s"\x27`\\|(,<=]*(?:[\d!#%@]|(?-i:[a-z][A-Z]{2}))[^\s"\x27`\\<]*?)[,;.:)*}]*(?:[\s"\x27`\\<]|$)'
    not_after:
      - '(?:page|next|sync|continuation|unexpected)[ _-]?token\W*'
      - '\bpass |/etc/passwd\W*|\bsecret "?|[\w:]\n\s*'
    keep:
      - '^.{1,5}$|^[a-z]+[.!]$|^[\d,.]+k?$|^\d{4}-\d\d-\d\d'
      - '^(?:https?:|[/~<\[{]|\$[{(])|^[\w.+-]+@[\w-]+\.[a-z.]+$'
    examples:
      - 'Incorrect API key provided: made-up-1'
      - 'the password for bob is madeup!1'
      - '| Token | madeup11 |'
      - "('DB_PASS', 'madeup11')"
      - 'backup code madeup11'
      - '<b>Kennwort</b> madeup11'
      - '[private_key] => madeup11'
    counterexamples:
      - Access token expired
      - 'Unexpected token: line12'
      - 'secret "tls-cert-v2" not found'
      - 'token 128,000 of 100,000'
      - 'API key: https://example.com/v1/keys'
  # A password may be a plain word, so here it is the words of prose that are listed.
  - id: plain-password
    after: ['pass(?:word|wd|phrase|wort)|_(?:pass|secret|token)|(?-i:(?m)^ *pass)|api[_-]?key']
    match:
      - '\**(?::| =|:\*+| is) +(?:[|>]-?\s+)?([^\s"\x27`\\]{4,}?)[,;.)}]*(?:[\s"\x27`\\]|$)'
      - '(?: is)? \\*["`]([^\s"`\\]{4,})\\*["`]'
      - '=((?:[a-z]{4} ){3}[a-z]{4})\b'  # Google's app passwords
    not_after: *other-things
    keep:
      - '^(?:[a-z]{3,}(?:ed|ing|ly|ble)|(?:in)?(?:correct|valid)|wrong|empty|blank|weak|mandatory)$'
      - '^(?:true|false|null|none|undefined|string|await|async|yes\W*|used|sent|only|still|already|\W+)$'
      - '^(?:\[redacted|\$[{(]|\{\{|<[\w-]+>|your|process\.env|os\.|(?-i:\$[A-Z_]+$))'
    examples: ['password: madeup', '**Password:** madeup', 'with password "madeup"', 'APP_PASSWORD=aaaa bbbb cccc dddd']
    counterexamples:
      - 'password is required'
      - 'api_key: string;'
      - 'page_token: abcdef'
      - 'api_key: ${KEY}'
      - 'cache_key: abcdef'
      - '/etc/passwd: abcdef'
  - id: short-code
    after:
      - '(?:\b|_)(?:pin|otp|cv[vc]2?|pass(?:word|code))(?:[ _-]?code)?'
      - '(?:verification|security|card|one.time|2fa|mfa|login|access)[ _-]?code'
    match: ['(?: is| was)?[ :=>*"\x27`\\\]]+(\d{3,12})\b']
    examples: ['{"cvc":"000"}', 'Your verification code is 000000']
    counterexamples: ['status code 401', 'pin 2 messages']
  # These labels are often on harmless things, or stand far off, so the value must look like a key.
  - id: random-value
    after:
      - 'key|(?:\b|_)(?:authz?|sig|sid|pat|hmac|seed)|unauthorized|signature|session(?:[_-]?token)?|sess(?:ion)?id'
      - '[?&](?:code|appid|app_id|ticket)|(?:auth\w*|device)[ _]code'
      - '(?:token|secret|password|credential|key)(?:s|_\w+|-data)?'
    match: ['(?:[ :=>*|/("\x27`\\\[]|%3D|, )+([\w+/~-][\w.+/~%=!-]{15,})']
    check: random
    not_after:
      - '(?:page|next|sync|continuation|idempotency|public|object|cache|ssh)[ _-]?(?:token|key)\W*'
      - '(?:_id|_name|_file|_path|session(?:_?key|id)?)[ "\x27`\\:/]+'
    keep: &files ['^/[a-z]+/|\.[a-z]{2,5}$|^\d{4}-\d\d-\d\d']
    examples:
      - 'Invalid key: 0a1b0a1b0a1b0a1b'
      - 'GET /v1?appid=0a1b0a1b0a1b0a1b'
      - 'TOKEN_STAGING=0a1b0a1b0a1b0a1b'
    counterexamples:
      - '{"key": "quarterly-report-2026"}'
      - '{"key": "0a1b0a1b0a1b0a1b.pdf"}'
      - 'Idempotency-Key: 0a1b0a1b0a1b0a1b'
      - '{"sessionKey": "0a1b0a1b0a1b0a1b"}'
  - id: random-value-nearby
    match:
      - '\b(?:key|token|secret|password|credentials?)(?: [a-z]+){1,4}[ :("\x27`\\]+([\w+/~-][\w.+/~=-]{15,})'
      - '([\w+/~=.-]+)[)"\x27`\\]* (?:is|as) (?:(?:not|an?|the|your|valid|invalid|expired|api|access) )+(?:key|token|secret|password)\b'
    check: random
    not_after: ['\b(?:id|for|in|on|at|from|user|account|project|app|request)\W+']
    keep: *files
    examples: ['The key you sent was 0a1b0a1b0a1b0a1b0a1b', '"0a1b0a1b0a1b0a1b0a1b" is not a valid token']
    counterexamples: ['token expired for user 0a1b0a1b0a1b0a1b0a1b', 'key not found: 0a1b0a1b0a1b0a1b.json']

  # By place.
  - id: url-password
    match:
      - ':\\?/\\?/[^\s/:"]*:([^\s"/]+)@[\w\[]'
      - '://[\w.-]*:((?:\d*[^\s\d"/@]|/)[^\s"@]*)@[\w\[]'
      - '://([\w-]{16,}):?@'
      - '://[\w.-]*:([\w%+=.-]{24,})'
      - '([^\s:"]+)@(?:tcp|unix)\('
      - ':oracle:\w+:\w+/([^\s"]+)@'
      - '[?&](?:key|auth|sig|signature)=([^\s&"\x27\\]+)'
    keep: ['^\$[{(]|(?-i:^\$[A-Z_]+$)']
    examples:
      - 'smtp://bob@example.com:madeup@smtp.example.com'
      - 'postgres://app:made/up@db.example.com/crm'
      - 'https://madeupmadeupmadeup@example.com/1'
      - 'https://app:madeupmadeupmadeupmadeup…'
      - 'app:madeup@tcp(db:3306)/crm'
      - 'jdbc:oracle:thin:app/madeup@db'
      - 'GET /v1?key=madeup&page=2'
    counterexamples: ['https://example.com:8443/@bob', 'ssh://git@example.com', '/v1?key=$KEY']
  - id: authorization-header
    match:
      - '\bbearer(?:\s|%20|\\u001b\[[\d;]*m)+([\w.~+/=|:%-]*(?:\d|[._-]\w)[\w.~+/=|:%-]*|[\w.~+/=-]{16,})'
      - 'authorization\W{1,8}(?:basic|bearer|bot|ssws|ntlm|negotiate|[\w-]*(?:token|key)) +([^\s"\x27\\]+)'
      - 'authorization[\\"\x27 ]*[:=][\\"\x27 \[]*(?:[\w-]+ )?([\w.~+/=:-]*\d[\w.~+/=:-]*[a-z][\w.~+/=:-]*|[\w.~+/=-]{20,})'
      - 'authorization\W{1,8}digest (\w+=[^\n\x27]+)'
      - '(?:auth|login|credentials?)[\w\\"\x27]*[ :=]*[(\[][\\"\x27]+[^\s"\x27]+["\x27], ?[\\"\x27]+([^"\x27\\]+)[\\"\x27]+\)'
      - '\b(?-i:Basic) ([a-z\d+/]{8,}=+)'
      - 'cookie[\\"\x27]*:[\\"\x27 \[]*([^\n"\x27=]*=[^\n"\x27\\]+)'
    keep: ['^\$[{(]|(?-i:^\$[A-Z_]+$)|^(?:is|was|missing|required)$']
    examples:
      - 'Bearer made.up.1234'
      - 'Authorization: Token madeup'
      - 'Authorization: Splunk 0-madeup-madeup'
      - 'Authorization: Digest username="app", response="madeup"'
      - 'auth=("app", "madeup")'
      - 'sent Basic bWFkZTp1cA=='
      - 'Cookie: s=madeup'
    counterexamples: [Bearer token is missing, 'Authorization failed: no scope', 'Authorization: Bearer $KEY']
  - id: command-line
    match:
      - '--[\w-]*(?:pass|password|passphrase|token|secret|api-?key)(?: +|[\\"\x27]+, ?)[\\"\x27]*([^\s"\x27\\-][^\s"\x27\\]*)'
      - '\s(?:-u ?|--(?:proxy-)?user[ =]|--auth[ =])[\\"\x27]*[\w.@/$-]*:([^\s"\x27\\]+)'
      - '\s(?:-u|--user)[ =][\\"\x27]*([\w-]{16,}):'
      - '\b(?:sshpass|(?:docker|az) login|mongo\w*)(?: [^\s|;&]+){0,8}? (?-i:-p) ?[\\"\x27]*([^\s"\x27\\]+)'
      - '\b(?:mysql|mariadb)\w*\S*(?: [^\s|;&]+){0,8}? [\\"\x27]*(?-i:-p)[\\"\x27]*([^\s"\x27\\]+)'
      - '\b(?:redis-cli.*? -a|ldap[a-z]+ .*?(?-i:-w)|(?:sqlcmd.*?|(?:un)?zip(?: -\w+)*) (?-i:-P)|vault login|to-securestring) [\\"\x27]*([^\s"\x27\\]+)'
      - '\becho (?:-n )?[\\"\x27]*([^\s"\x27\\|]+)[\\"\x27 ]*\|[^|\n]*(?:-stdin|--with-token|sudo -S)\b'
      - '(?:-pass(?:in|out)? pass:|\blogin \S+\s+password )([^\s"\x27\\]+)'
      - '\s(?:--cookie|(?-i:-b)) \\*["\x27]?\w+=([^\n"\x27\\ ]+)'
      - '(?:identified by|(?:with|encrypted|login) password) \x27([^\x27]+)'
    keep: ['^\$[{(]|(?-i:^\$[A-Z_]+$)|^<|^\d{1,4}$|^//']
    examples:
      - 'crm --api-key madeup'
      - 'curl --user=app:madeup https://example.com'
      - 'curl -u madeupmadeupmadeup: https://example.com'
      - 'docker login -u app -p madeup'
      - 'mysql -u app -pmadeup crm'
      - 'redis-cli -h cache -a madeup'
      - 'echo madeup | sudo -S ls'
      - 'machine example.com login app password madeup'
      - 'curl -b s=madeup https://example.com'
      - "CREATE USER app IDENTIFIED BY 'madeup'"
    counterexamples: ['docker run -u 1000:1000 app', 'mysql -P 3306 -p crm', 'login --password-stdin', 'date -u +%H:%M']
  - id: webhook-url
    match:
      - '(?:\bhooks?\.[\w.-]+|webhook\.office\.com|hc-ping\.com|/webhooks?|/hooks)\\?/([\w@./\\-]{12,})'
      - '\b(?:slack|discord|tgram|pagerduty|ntfys?|msteams|pover|opsgenie|gchat)://([^\s"\x27]+)'
    keep: ['\.(?:[jt]sx?|py|sh|md|json|html|sample)$|(?-i:^[a-z]+s\b)[a-z/]*$']
    examples: ['https://hooks.example.com/services/T0/B0/madeupmadeup', 'slack://T0/B0/madeup']
    counterexamples: ['https://example.com/docs/hooks', 'src/hooks/useCustomers.ts']

  # By shape.
  - id: private-key
    match: ['(?s)-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z\d ]*-----|$)']
    examples: ['-----BEGIN PRIVATE KEY----- madeup -----END PRIVATE KEY-----']
  - id: jwt
    match: ['(?-i:eyJ)[\w-]{6,}(?:\.[\w-]*){0,4}']
    examples: [eyJmadeup.madeup.madeup]
  - id: vendor-key
    match:
      # OpenAI, Anthropic, Stripe, Shopify, Square, HubSpot, Linear, Notion, Brevo, Slack
      - '(?-i)\b(?:sk|rk|pk|whsec|shp(?:at|ca|pa|ss)|sq0[a-z]{3}|pat-[a-z]{2}\d|lin_api|ntn|xkeysib|xox[a-z]|xapp)[_-][\w-]{12,}'
      # GitHub, GitLab, Grafana, DigitalOcean, Docker, Sentry, Supabase, Tailscale, PlanetScale
      - '(?-i)\b(?:gh[pousr]|github_pat|gl(?:pat|ptt|rt|dt|oas|sa|c)|do[opr]_v1|dckr_pat|sntry[su]|sb_secret|sbp|tskey|pscale)[_-][\w+/=-]{12,}'
      # Groq, Perplexity, xAI, Tavily, NVIDIA, LangSmith, Pinecone, Figma, Typeform, Google, Postman, New Relic,
      # Heroku, Aiven, Mercado Pago
      - '(?-i)\b(?:gsk|pplx|xai|tvly|nvapi|lsv2|pcsk|figd|tfp|GOCSPX|PMAK|NRAK|HRKU|AVNS|APP_USR)[_-][\w-]{12,}'
      # Google, SendGrid, Vault, Doppler, Atlassian, age, Alibaba, Dynatrace, Plaid
      - '(?-i)\b(?:AIza|ya29\.|1//0|SG\.|hv[sbr]\.|dp\.[a-z]{2}\.|AT[AC]TT3|AGE-SECRET-KEY-|LTAI|dt0c01\.|access-production-)[\w.=-]{16,}'
      # AWS; Twilio, Mailgun and Databricks
      - '(?-i)\b(?:A[KS]IA[A-Z\d]{12,}|(?:SK|key-|dapi)[\da-f]{32})'
      # Telegram, Airtable, Microsoft Entra, Discord
      - '(?-i)\d+:AA[\w-]{30,}'
      - '(?-i)\bpat\w{14}\.[\da-f]{32,}'
      - '(?-i)[\w~.]*\dQ~[\w~.-]{30,}'
      - '(?-i)\b[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}'
    examples:
      - sk-madeup-madeup-1
      - ghp_madeupmadeup
      - GOCSPX-madeupmadeup
      - hvs.madeupmadeupmadeup
      - AKIAMADEUPMADEUP
      - 'bot1234567:AAmadeupmadeupmadeupmadeupmadeup'
      - patmadeupmadeup00.00000000000000000000000000000000
      - aaa0Q~madeupmadeupmadeupmadeupmadeup
      - Mmadeupmadeupmadeupmadeup.madeup.madeupmadeupmadeupmadeupmadeup
    counterexamples: [task-list-for-monday, sk-learn]
  # Plain names start like these too.
  - id: prefixed-key
    match:
      # npm, Hugging Face, PyPI, Replicate, Firecrawl, Pulumi; Resend; Meta and Square, Dropbox, Bedrock
      - '(?-i)\b(?:(?:npm|hf|r8)_\w{20,}|(?:pypi|fc|pul)-[\w-]{30,}|re_\w{8}_\w{20,})'
      - '(?-i)\b(?:EAA|sl\.|ABSK)[\w.+/=-]{40,}'
      # Mailchimp
      - '\b[\da-f]+-us\d+\b'
      # A key in the path of an API, right behind its version
      - '/v\d/([\da-f]{24,})\b'
      # Many vendors say in the prefix what it is.
      - '(?:\b|_)(?:live|test|prod|sandbox|api|key|token|secret|pat|sk)[_-]([a-z\d]{20}[\w=-]*)'
    check: random
    not_after: ['\bcs_(?:live|test)_']
    examples:
      - hf_0a1b0a1b0a1b0a1b0a1b
      - EAA0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b
      - 0a1b0a1b0a1b0a1b-us1
      - https://example.com/v3/0a1b0a1b0a1b0a1b0a1b0a1b
      - acme_live_0a1b0a1b0a1b0a1b0a1b
    counterexamples: [npm_config_update_notifier, test_ordersAreCreatedExactlyOnce, cs_live_0a1b0a1b0a1b0a1b0a1b]
  # No list of vendors is whole. So any long run of random letters and digits goes, unless it is
  # called an id or a hash, or is one of the ids that agents often meet. Hex needs a label or a prefix.
  - id: random-word
    match:
      - '(?-i)[\w-]*(?:\d[G-Z]|[G-Z]\d|[a-z][A-Z]{2}|[a-z]\d[g-z]|\d[g-z]\d)[\w-]{12,}'
      - '(?-i)\b[a-z]+[_.][\da-f]{40,}\b'
    check: random
    not_after:
      - '(?:(?:\b|_)ids?|(?-i:Ids?|IDs?)|cursor|etag|hash|(?:page|sync)_?token)[ :="\x27\\\[]+'
      - '(?:sha\d+[:-]|base64,)[\w+/]*'
    keep:
      - '^.{1,31}$|[\da-f]{8}-[\da-f]{4}-|^(?:[a-z\d]{1,12}[_-]+)+[a-z\d]{1,12}$'
      # Model calls, Stripe, Google Drive, Microsoft Graph
      - '(?-i)^(?:call|toolu|srvtoolu|chatcmpl|msg|req|resp|fc|rs|cs)[_-]|^1(?:.{32}|.{43})$|^A[AQ]Mk'
    examples: [acme_0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y, acme_0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b0a1b]
    counterexamples:
      - '{"fileId": "0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y"}'
      - 'SHA256:0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y'
      - 'pi_0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y'
      - 'call_0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y0x1Y'
  - id: card-number
    match:
      - '\b(?:4\d|5[0-8]|2[2-7]|35|6\d)\d\d(?:[ .-]?\d{4}){3}\b'
      - '\b(?:4\d|62)\d{17}\b'
      - '\b3[04678]\d\d[ -]?\d{6}[ -]?\d{4,5}\b'
    check: luhn
    # One number in ten passes the checksum by chance.
    not_after:
      - '(?:(?:\b|_)id|(?-i:Id)|order|invoice|tracking|transaction|imei)(?:[ _]?(?:number|no))?[ :=#"\x27\\]+'
      - '\d\.|\w-|\b(?:(?-i:[A-Z]{2})\d\d|9\d{3})(?: \w{4})* '  # in a decimal, an IBAN or a parcel's number
    examples: [4000 0000 0000 0002, '6200000000000000000', '370000000000002']
    counterexamples: ['1798872049874', '4000000000000001', 'order 4000000000000002', '0.4000000000000002']
  # A mistyped number fails the checksum, and still gives the card away.
  - id: named-card
    after: ['(?:card|visa|amex|\bpan|\bcc)(?:[ _-]?(?:number|num|no))?']
    match: ['\W{1,6}(\d(?:[ -]?\d){12,18})\b']
    examples: ['"card_number": "4000000000000000"']
    counterexamples: ['card ending in 0002']
