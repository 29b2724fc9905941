# Why a failed call failed. The first rule that fits wins, so the specific come first.
# A rule fits by any of its patterns or HTTP statuses, and `of` limits it to what the call went to.
# Patterns ignore case, and see an error message with its codes spelled out (`rateLimitExceeded`
# as `rate limit exceeded`). A `loose` rule is not tried on the long output of a program.
results:
  - id: unknown-tool
    reason: unknown_tool
    match:
      - '(^|: )tool \S* (was )?(not found|does not exist)|\btool not found'
      - '\b(unknown tool|no such tool|not a valid tool|unavailable tool)\b|^unsupported (custom tool )?call: |^invalid tool \S+'
      - '-32601\b|(?m)(^|: )method not found|\btools(\.\w+|\[.*\]) is not a function'
    examples: [Tool send_fax not found, 'MCP error -32602: unknown tool', Method not found]
  - id: schema-refusal
    reason: invalid_input
    match:
      - '^\W*(tool_use_error>)?(validation failed for tool|inputvalidationerror|file has not been read yet)'
      - '\binput validation error|\binvalid arguments for\b|\d validation errors? for |: field required'
      - '\bEISDIR\b|is a directory|\bis beyond end of file|exceeds maximum allowed'
    unless: ['validation errors? for \w*(settings|config)']
    examples:
      - 'Validation failed for tool "read": path is required'
      - "1 validation error for Share\npermission\n  Input should be 'r' or 'rw'"
      - 'EISDIR: illegal operation on a directory'
    counterexamples: ["1 validation error for Settings\nSHOP_API_KEY is missing"]
  - id: graphql-refusal
    reason: invalid_input
    match:
      - '\bcannot query field|\bis not defined by type|\bunknown (argument|type) \W|\bused in position expecting'
      - '\bgot invalid value|\bcannot represent (non|value)|\bexpected value of type|\bof (required )?type \S+ (was not|is required)'
      - '\bmust (not )?have a selection|\bdoesn.t (exist on type|accept argument)|\bgraphql.(validation|parse).failed'
    examples:
      - Cannot query field 'token' on type 'User'.
      - Expected value of type 'Int', found "high".
      - Field 'limit' doesn't exist on type 'Shop'

  - id: guard
    reason: blocked
    match:
      - 'blocked hostname|special-use ip|\bssrf\b|exec preflight|\brefusing to run\b|^blocked\b'
      - 'escapes (the )?(sandbox|workspace|allowed)|\bpath traversal|\brobots\.txt.*(disallow|not allowed)'
      - '\b(outside|not (in|under|within)) (of )?(the |an? |any )?(allowed|permitted|workspace|sandbox)'
      - '\b(blocked|denied|vetoed|refused|rejected|prohibited|disallowed|disabled) (by|due to) (\w+ ){0,3}(policy|hook|plugin|sandbox|guard\w*)'
      - '\bhook (denied|blocked)|\b(allow|deny|block|white).?list(ed)?\b|\bdeny rule|\b(applied|exec|tool) policy|\bpolicy violation'
      - '\b(read.?only|safe|restricted|non-destructive) mode\b|\bonly (select|read.only) (queries|statements|operations)'
      - '\b(tool|command|function|statement) (\S+ )?(is |was )?(not (allowed|permitted)|blocked|prohibited)\b(\W*$|[.:]| (by|for|in|under)\b)'
      - '\b(write|insert|update|delete|ddl|destructive) operations? (is |are )?(not allowed|disabled|blocked)'
      - '\brequires approval|^(exec )?approval (is )?(required|denied|unavailable)|\b(operation|action|call) (was |is )?blocked'
      - 'requested permissions to|permission to use \S+ .*denied'
      - '\bsuppression list|\bunsubscribed recipient|\bopted.out\b|\blegal hold'
      - '\b(requires?|needs?) (\w+ ){0,2}confirmation|\bconfirm\W{1,4}true\b|\bexplicitly approved'
    unless: ['\btimed out|\b(iam|identity-based|resource-based|service control|cors|row.level security) policy|\bip\b.*list']
    examples:
      - Blocked hostname or private/internal/special-use IP address
      - 'Path escapes sandbox root: /etc'
      - 'Access denied - path outside allowed directories: /etc'
      - The call was denied by the security policy
      - files.example.com is not on the allowlist
      - Cannot write in read-only mode
      - The command rm is not allowed
      - DELETE operations are not allowed for this schema
      - This call requires approval
      - Permission to use Bash has been denied.
      - The recipient is on the suppression list
      - Call again with confirm=true to delete it
    counterexamples: ['Forbidden: bot was blocked by the user', '403: your IP is not on the allowlist']

  - id: interrupted
    reason: aborted
    match:
      - '(?m)^(command |request (was )?|operation )?(aborted|cancell?ed)\b( by|\.?$)'
      - '\b(interrupted|cancell?ed) by (the |an )?(user|admin)|\b(tool (call|execution)|operation|query) (was )?cancell?ed'
      - '(?m)\boperation was aborted\.?$|\bKeyboardInterrupt\b|sibling tool call errored|\bcontext canceled'
      - '^skipped (due to|to process) '
    examples:
      - Command aborted
      - The query was cancelled
      - This operation was aborted
      - Skipped due to queued user message.

  # What failing tests print about timeouts and missing files is not the command's own trouble.
  - id: tests-failed
    reason: command_failed
    of: shell
    match:
      - '(?m)(^|[=,] |s: +)[1-9]\d* (failed|failing)\b|\berror [A-Z]{2}\d{4}'
      - '(?-i:\bFAILED\b \S+::|--- FAIL)|\bAssertionError\b'
    unless: ['^[^\n]*(\n[^\n]*exited with code.*)?$|^curl: ']
    examples: ["FAILED test_a.py::test_timeout\n1 failed, 4 passed"]
    counterexamples: ["curl: (28) timed out\n1 failed"]

  - id: missing-program
    reason: missing_dependency
    match:
      - '(?m)command not found|sh: (line )?(\d+: )?\S+: not found|is not recognized as (an internal|the name)|exited with code 127'
      - 'ModuleNotFoundError|no module named|missing optional dependency|cannot find (module|package) \x27[^./]'
      - '\bspawn(sync)? \S+ ENOENT|executable (file )?(not found|doesn.t exist)|\bno \S+ executable|\b(binary|cli) (was )?not found'
      - 'no supported browser|\bcould not find chrom|distribution \S+ is not found|\bplaywright install'
      - 'cannot open shared object|cannot load such file|can.t open lib|\bnot (found )?(in|on) (your |the )?\$?(?-i:PATH)'
      - '\bnot installed\b|\bnot found\. .*\bor install\b|\b(package|library) is required'
    unless: ['\bapp is not installed']
    examples:
      - 'sh: 1: lsof: not found'
      - "ModuleNotFoundError: No module named 'pandas'"
      - spawn ffmpeg ENOENT
      - No supported browser found
      - 'libnss3.so: cannot open shared object file'
      - tesseract is not installed
    counterexamples: ['403: the app is not installed on this shop']
  - id: missing-file
    reason: not_found
    match: ['\bENOENT\b|no such file or directory|FileNotFoundError|\bfile (not found|does not exist)|cannot find module .[./]']
    unless: ['\b(credentials?|token|keys?|config\w*) file (not found|does not exist)|\bload\w* (oauth keys|credentials)']
    examples: ['ENOENT: no such file or directory']
    counterexamples: [OAuth credentials file not found]
  - id: file-system
    reason: other
    match: ['\b(EEXIST|ENOTDIR|ENOSPC|EROFS|EMFILE)\b|no space left on device|\bdisk is full']
    examples: ['EEXIST: file already exists, mkdir']

  - id: quota
    reason: quota_exhausted
    loose: true
    match:
      - '\bquota\b|\b(daily|weekly|monthly|annual|plan|usage|billing|spend(ing)?|storage|subscription|trial|seat|credit) (\w+ ){0,2}(limit|cap|allowance)'
      - '\b(add|buy|purchase) (more )?credits\b|\b(allowance|credits?|account balance) (\w+ ){0,2}(exceeded|exhausted|depleted|left)'
      - '\b(insufficient|out of|not enough|no more|no) (account |api )?(credits?|balance)\b|\bbalance (is )?(too low|exhausted)'
      - '\b(credits?|balance) (balance )?is (0|zero|empty)|\binsufficient \w+ on account|\bused up\b|\b(has|have) run out of \w+s\b'
      - '\bpayment required|\bbilling (limit|issue|problem|error)|\bunpaid\b|\bpast due'
      - '\bupgrade (to|your)\b.*\b(plan|tier|pro|premium|paid|account|subscription)|\b(subscription|trial) (has )?(lapsed|expired|ended)'
      - '\b(on|in|of) (your|this|the) (current |free )?(plan|tier)\b|\bexhausted\b.*\bplan|\bplan\b.*\bexhausted'
      - '\b(per|this|for the) (day|month)\b|\btotal ?requests limit exceeded|\binsufficient (space|storage)'
      - '\bcu?ota\b|余额不足|额度|欠费|saldo (de \w+ )?insuficiente|kontingent|l[ií]mite di[aá]rio'
    unless: ['\bper (second|minute|100 seconds)\b|\bthrottled|\bgift.?card|\bpayment method|\brate limit exceeded|\bquota project']
    status: [402]
    examples:
      - You have reached your daily limit.
      - Maximum credits exceeded
      - Insufficient credits
      - Your credit is 0
      - Payment required
      - Your trial has ended
      - Not available on your current plan
      - Only 100 messages per day
      - 余额不足
    counterexamples: [Quota exceeded for requests per minute, gift card balance is not enough]
  - id: rate-limit
    reason: rate_limited
    match: ['\brate.?limit(ed|ing)?\b|too many requests|\bthrottl|\bslow ?down\b']
    status: [429]
    examples: [429 Too Many Requests, ratelimited]
  - id: rate-words
    reason: rate_limited
    loose: true
    match:
      - '\brate exceeded|\b(request|call|concurrency|burst) limit|\bper (second|minute)\b|\bconcurrent req'
      - '\btoo many (\w+ )?(calls|attempts|connections|clients)|\btoo (fast|quickly|frequent)|\bflood'
      - '\bwait \d+ ?s|^retry later|\bretry (after|in) \d|\b(freq|frequency|qps)\b'
      - '\bcomplexity|\bresource exhausted|\bover query limit|\bthroughput exceeded|\bspike arrest'
      - '频繁|demasiadas (solicitudes|peticiones)|trop de requêtes|zu viele anfragen|muitas (requisições|solicitações)'
    examples: [REQUEST_LIMIT_EXCEEDED, You are sending too fast, Retry after 30 s, RESOURCE_EXHAUSTED, Zu viele Anfragen]

  - id: not-set-up
    reason: not_configured
    loose: true
    match:
      - '\bnot (been |properly )?(configured|set up|enabled|connected to an?)\b|\bhas not been used in project'
      - '\b(is|are|search|tool|feature|api) disabled\b|\bno (\w+ )?provider\b|\bunknown (mcp )?server'
      - '\bno [\w ]*(configured|connected|linked|set up)\b|\bneed to (connect|configure|set up)\b'
      - '\b(missing|no|cannot find) (\w+ )?config(uration)?\b|\bconfiguration (error|missing)'
      - '\benv(ironment)? var|\b(?-i:[A-Z]+_[A-Z_]*(KEY|TOKEN|SECRET|URL|ID|PASSWORD|HOST))\b\W{0,2}(\w+ ){0,3}(required|not set|missing|must be|undefined)'
      - '\b(missing|set|needs?|requires?) (the )?(?-i:[A-Z]+_[A-Z_]*(KEY|TOKEN|SECRET|URL|PASSWORD|ACCOUNT))\b'
      - '\bmissing_\w+_api_key|\bno (api key|(refresh |access |auth )?token) (found|configured|set|for|stored)'
      - '\b(key|token|secret) (is )?not set\b|\b(account|integration) (is )?not (connected|linked)|\bneeds an? [\w ]*api key|\bnot found in keyring'
      - '\b(unable to locate|could not (load|find)( the)?( default)?|no|missing (required|\w+ api)) credentials'
      - '\b(credentials?|oauth keys)( file| were| was)? (missing|not found)|\bload\w* (oauth keys|credentials): ENOENT|\bmust specify a region'
      - '\bplease (add|set|configure) [\w ]*(key|token|credentials)|\bplease run:? +\W?\w+ (auth|login|configure|init)'
    unless:
      - '\b(account|user|key|token|element|button) (is|has been) (temporarily )?disabled|\bexpired\b|after a provider auth'
      - '\b(http|status|code)\W+401\b|\b401\W+unauthori|\binvalid.(api.key|grant|token|credentials)'
    examples:
      - The mailer is not configured
      - web_search is disabled or no provider is available.
      - No calendar is connected
      - Missing mail configuration
      - SHOP_API_KEY is not set
      - Set SHOP_TOKEN first
      - No API key found for the shop
      - The secret is not set
      - Unable to locate credentials
      - OAuth credentials missing
      - 'To begin, please run: shop login'
    counterexamples: [This account is disabled, 'HTTP 401: check the environment variable']

  - id: timeout
    reason: timeout
    match:
      - '\btimed.?out\b|\bE(SOCKET)?TIMEDOUT\b|\bdeadline.?exceeded|\bgateway time.?out|curl: \(28\)'
      - '\bTimeout(Error|Exception)\b|\b(Read|Connect)Timeout\b|\btimeout (of )?\d+ ?ms exceeded|\bi/o timeout'
    unless: ['\b(log|sign) in again']
    status: [408, 504, 524]
    examples: [Request timed out after 30000ms, 'Timeout 5000ms exceeded.']
    counterexamples: ['Your session timed out, please log in again']
  - id: network
    reason: network
    match:
      - '\b(ECONN[A-Z]+|ENOTFOUND|EAI_AGAIN|E(HOST|NET)(UNREACH|DOWN|RESET)|EPIPE)\b|\bgetaddrinfo\b|net::ERR_'
      - 'socket hang up|curl: \((5|6|7|35|52|55|56|60)\)|\bdial tcp\b|\bbroken pipe|\bother side closed'
      - '\bconnection (was |is )?(refused|reset|closed|error|issue|aborted|lost|failed|terminated|unexpectedly|attempts failed)'
      - '\b(could not|couldn.t|unable to|failed to|cannot|can.t) (resolve (host|\W)|connect|establish|reach)'
      - '\bname (or service not known|resolution)|\bno (such host|route to host)|\bdns (lookup|resolution|error|failure)'
      - '\bnetwork(-related| error| request .*failed)|\b(Connect(ion)?|UnknownHost)(Error|Exception)\b|\bconnect error|\berror \d+ connecting'
      - '\bno connection (established|could be made)|\bcommunications? (link )?failure|\bconnection to .* was refused'
      - '\b(un|not )reachable\b|\bno listener|\blost connection|server has gone away|\b(device|host|node|appears|terminal|printer)\b.*\boffline\b'
      - '(?m)\b(failed to fetch|not connected( to \w+)?)\W*$|\bfetch failed\b\W*$|^terminated$|\bstream (ended|failed|disconnected)'
      - '\b(ssl|tls|x509)\b.*(certificate|handshake|error)|certificate (verify failed|has expired)|self.signed cert|verify the first cert'
      - 'nicht erreichbar|injoignable|inalcanzable|conexi[oó]n rechazada|conexão recusada|connexion refusée'
      - 'verbindung (abgelehnt|fehlgeschlagen)|无法连接|连接(\S\S)?失败|接続できません'
    unless:
      - 'password authentication failed|permission denied \(publickey|\baccess denied for user|\blogin failed'
      - '\b(401|403)\W+(unauthori|forbidden)|\b(http|status|code)\W+(401|403)\b'
    examples:
      - connect ECONNREFUSED
      - 'curl: (6) Could not resolve host: crm.example.com'
      - Connection reset by peer
      - Name or service not known
      - Network error
      - Communications link failure
      - The device is offline
      - 'TypeError: fetch failed'
      - self-signed certificate in certificate chain
      - Der Server ist nicht erreichbar
      - 无法连接
    counterexamples:
      - 'Connection failed: password authentication failed for user "a"'
      - 'Could not connect: HTTP 401'

  # A mistake in the agent's own code, whatever its words.
  - id: script-crash
    reason: command_failed
    of: shell
    match:
      - '\b(?-i:(Syntax|Indentation|Name|Type|Key|Index|Attribute|Reference|UnboundLocal|ZeroDivision|Unicode\w+)Error)\b'
      - '\bobject (has no attribute|is not \w+able)|\bname \S+ is not defined|\bindex out of range|\bcodec can.t'
      - '(?m)sh: .*syntax error|^[ |]*\^+( |$)'
    unless:
      - '\bKeyError: .(?-i:[A-Z]+_[A-Z_]+)'
      - '\b(http|status)\W+401\b|\b401\W+unauthori|\binvalid.(grant|api.key)'
    examples:
      - 'SyntaxError: invalid syntax'
      - "'NoneType' object has no attribute 'get'"
      - "error: unsupported operator\n  a || b\n    ^^"
    counterexamples:
      - "Environment variable missing. KeyError: 'SHOP_API_KEY'"
      - "HTTP 401\nKeyError: 'data'"
  - id: server-crash
    reason: server_error
    match:
      - '\bobject (has no attribute|is not \w+able)|\bname \S+ is not defined|\bnull (pointer|reference) exception'
      - '\bcannot (read|destructure) propert|\bis not (a function|iterable)\b|\bnil pointer|\bobject reference not set'
      - '\bcannot return null for non.nullable|\bis not valid json\b.*\bposition|\bunexpected token \W?<'
    examples:
      - "'NoneType' object is not subscriptable"
      - Cannot read properties of undefined (reading 'id')
      - Cannot return null for non-nullable field Team.labels.

  - id: missing-scope
    reason: forbidden
    match:
      - '\b(missing|insufficient|lacks?|lacking|without) (\w+ ){0,3}(scopes?|permissions?|privileges?)\b'
      - '\bscopes? (\S+ )?(is |are )?(insufficient|missing|required|not granted)|\bnot (been )?granted (\w+ ){0,2}scopes?'
    unless: ['\b(not found|not exist),? or\b']
    examples: [The token is missing the required scopes, scope hr.write not granted]
    counterexamples: [Page not found or insufficient permissions]
  - id: bad-credentials
    reason: unauthorized
    match:
      - '\binvalid.?(api.?key|access.?(key|token)|auth|token|grant|credentials?|client\b|session)'
      - '\bauthentication.?(failed|error|required)|\bbad credentials|permission denied \(publickey'
      - '\bcould not read username|\bkeyunwrap|\b(failed to|cannot|could not) decrypt'
      - '\bnot (currently )?(logged|signed) in\b|\b(must|requires you to) be logged in\b|\btoken has expired'
    status: [401, 407]
    examples: [invalid_api_key, Bad credentials, Failed to decrypt the login, Not signed in, 'HTTP 401: no']
  - id: missing-resource
    reason: not_found
    status: [404, 410]
    examples: ['HTTP 404: check the id and your permissions']
  - id: credential-words
    reason: unauthorized
    loose: true
    match:
      - '\bunauthenticated|\bnot (authed|authenticated)|\bnoauth\b|\bwrongpass\b|^535\b'
      - '\b(couldn.t|could not|unable to|failed to|cannot|please|must|need to) (authenticate|log ?in|sign in)\b'
      - '\bauth(/billing| token)? (failure|error|failed|required)|\blogin (failed|required|error)|\blogon denied|\brequires authentication'
      - '(?m)(^|: )authori[sz]ation (is )?required|\b(oauth|access|auth|bearer) token (was )?not found'
      - '\baccess denied for user .*password|\bsignature (does not match|mismatch)|\bpassword not accepted'
      - '\bmust be (authenticated|signed in)|\bto (acquire|obtain|get) (\w+ ){0,2}token|\bvalidating (the )?(access )?token|\baccount inactive'
      - '\b(mfa|2fa|(multi|two).factor authentication) (is )?required'
      - '\b(tokens?|(api|access|secret) keys?|client secret|credentials?|session|jwt)\b[\w -]*\b(expired|invalid|revoked)'
      - '\b(grant|password|login|consent|authentication)\b[\w -]*\b(expired|invalid|revoked)'
      - '\b(token|(api|access|secret) key|credentials?|jwt|password|username|authentication)\b[\w -]*\b(incorrect|not valid|missing|rejected|not provided)'
      - '\b(api key|token) (is |was |has been )?(disabled|deactivated|suspended)|\b(certificate|licen[cs]e( key)?) expired'
      - '\b(not contain|without|requires?|provide) a valid (\w+ )?(token|api key)|\bno (valid )?(api key|token) (was )?provided'
      - '(?m)\b(expired|invalid|incorrect|wrong|revoked|missing|bad) (\w+ ){0,2}(token|(api|access|secret|license) key|key$)'
      - '\b(expired|invalid|incorrect|wrong|revoked|missing|bad) (\w+ ){0,2}(credentials?|password|jwt|login|session|authentication|authorization|signature)'
      - '(no|não|non) autori[zs](ado|é)|nicht autorisiert|credencia(is|les) inválid'
      - '(token|jeton|zertifikat) (d.accès )?(est |ist )?(caducado|expirado|inválido|invalide|expiré|abgelaufen)'
      - '(凭证|令牌|密钥)(无效|已?过期)|未授权|认证失败|認証(エラー|に失敗)'
    unless:
      - '\b(page|cursor|sync|continuation|idempotency|device|card|registration|csrf|unexpected) (token|key)'
      - 'not found.*\b(likely|hint|possibl[ey]|make sure)\b'
    examples:
      - not_authed
      - Could not authenticate you
      - Login failed for user sa
      - Authorization required
      - The signature does not match
      - You must be signed in
      - MFA required
      - The session has expired
      - The password is incorrect
      - This API key has been deactivated
      - This call requires a valid token
      - Expired API Key provided
      - Wrong password
      - No autorizado
      - Token expirado
      - 认证失败
      - Consent was revoked
    counterexamples: [Invalid page token, 'Chat not found; make sure that the token is not expired']
  - id: forbidden
    reason: forbidden
    loose: true
    match:
      - '\bforbidden\b|\bdenied\b|\bpermissions?\b|\bprivileges?\b|\bscopes\b|\bacl\b|\bauthority\b|\bnoperm\b'
      - '\b(missing|insufficient|required) (\w+ )?(scope|access|rights|role)|\bnot (have )?enough rights'
      - '\bnot (authori[sz]ed|accessible|permitted) (to|by|for|on)\b|(^|\w )not permitted\b|\byou are not allowed'
      - '(\bnot|n.t) have (\w+ )?(access|authori)|\bno access\b|\baccess error|\bnot entitled|\bdo(es)? not permit'
      - '\b(role|rights|admin|scope)s? (is )?(required|missing|needed)|\brequires? (the |an? )?[\w:.]+ (role|scope|approval)\b'
      - '\b(approval|authori[sz]ation|approver) (is )?(required|needed)|\bprotected branch|\bby (policy|\w+ admin\w*)|\bsecurity policy'
      - '\bnot (the |an? )?(account holder|owner|member|admin\w*|participant)\b|\bnot in channel|\bcannot send messages to|\byou are not an? '
      - '\b(role|user|account|agent|key|bots?) (may|can) ?(not|.t)\b|\bread.?only\b|\b(is|are) restricted\b|\brestricted action'
      - '\bonly (the |an? )?[\w ]*(owners?|admins?|administrators?|managers?) (can|may)|\bmust be (an |the )?(admin|owner)'
      - '\bnot (a )?verified|\bverified sender|\b(account|user|id) (is |has been )?(suspended|locked|frozen|disabled|deactivated)'
      - '\b(you have been|bot was) (blocked|kicked)|\battention required|\bjust a moment|\bon (credit )?hold\b'
      - 'keine berechtigung|acceso denegado|acesso negado|accès refusé|zugriff verweigert|无权|权限|禁止|権限'
    unless: ['\b(does not exist|doesn.t exist|not found),? or\b|\breplica\b|\bdatabase is read.only']
    status: [403]
    examples:
      - You do not have permission to do this.
      - Insufficient access
      - You are not allowed to do this
      - This key does not have write access
      - This requires the billing role
      - Manager approval required
      - The bot is not a member of the chat
      - Cannot insert in a read-only transaction
      - Only owners can delete a board
      - The account is suspended
      - The bot was kicked
      - Keine Berechtigung
    counterexamples: [database is locked, The issue does not exist or you lack the permission to see it]
  - id: unauthorized-word
    reason: unauthorized
    loose: true
    match: ['\bunauthori[sz]ed\b|\bnot authori[sz]ed\b']
    unless: ['\bdoes not exist or\b']
    examples: [unauthorized access]
    counterexamples: [The table does not exist or not authorized]
  - id: file-permission
    reason: forbidden
    match: ['\b(EACCES|EPERM)\b|(?m): (permission denied|operation not permitted)$|\[errno 13\]']
    examples: ['mkdir: /srv/a: Permission denied']
  - id: timeout-word
    reason: timeout
    loose: true
    match:
      - '\btime.?out\b|\btook too long|\btime limit|\bexecution time|\bgave up waiting'
      - '\bno (response|answer) (after|within|in)\b|\bnot (respond|answer|complete|finish) (with)?in\b'
      - '超时|タイムアウト|zeitüberschreitung|délai d.attente|tiempo de espera|tempo (limite|esgotado)'
    unless: ['\btimeout( \w+)? (must|should)\b|\binvalid timeout']
    examples: [canceling statement due to statement timeout, No response after 30 s, 请求超时]
    counterexamples: [timeout_ms must be at most 5000]

  - id: server-status
    reason: server_error
    match: ['internal server error|bad gateway|service (temporarily )?unavailable']
    status: [500, 501, 502, 503, 507, 520, 521, 522, 523, 529]
    examples: ['HTTP 502: Bad Gateway']
  - id: not-found
    reason: not_found
    loose: true
    match:
      - '\bnot ?found\b|\b(does ?n.?t|do(es)? not|no longer) exists?\b|\bno such\b|\bnon.?existent'
      - '\b(cannot|could not|couldn.t|can.t|unable to|failed to) (be )?(find|found|locate|resolve to|get \w+ \W)'
      - '\bresource missing|\bno \w+ (matches|exists)\b|\bcould (be found|not be resolved to)|\buser unknown\b|\b(was|been) (deleted|removed)\b'
      - '\bno [\w ]+ (found|named|with (the )?(id|name|that|this))\b|\bno (active|matching) \w|\bno query results|\bno match\b'
      - '\bnot (registered|enrolled)|\binvalid object name|\bunknown (\w+ ){0,2}id\b|\bdoesn.t have a resource type'
      - '\bunknown (session|user|customer|channel|order|account|member|message|item|webhook|product|sku)\b'
      - '\bunknown (guild|role|contact|record|target|agent|node|job|database|table|entity|project|device|recipient)\b'
      - 'introuvable|\bno existe|\bnão existe|n.existe pas|no encontrad|não encontrad|nicht gefunden'
      - '不存在|未找到|見つかりません'
    unless: ['\bcolumn\b|\bcan.t parse|\bfield\b|\binvalid value|\bmandatory\b|\bpropert(y|ies)\b.*\bnot (exist|found)|\benum\b']
    examples:
      - channel_not_found
      - Could not find the page
      - The message has been deleted
      - No customer found
      - The device is not registered
      - Unknown Channel
      - Unknown target "team"
      - Client introuvable
      - 订单不存在
    counterexamples: [column "nme" does not exist]
  - id: invalid-input
    reason: invalid_input
    loose: true
    match:
      - '\b(invalid|validation|malformed|unprocessable|bad request|illegal|unsupported|unrecogni[sz]ed|wrongtype)\b'
      - '\bnot (a )?valid\b|\bonly valid\b|\bnot supported|\brejected the request|-3260[02]\b|-32700\b|\bvalue error\b'
      - '\b(unknown|unexpected|bad|wrong) (\w+ )?(field|param\w*|argument|option|flag|command|property|key|value|type|date|format|kind|number)'
      - '\bunknown (\w+ )?(operation|action|method|mode|operator|filter|attribute|function)\b'
      - '\b(missing|required|mandatory|incorrect|column|must|(should|has to|have to) be|at (least|most)|specify|ambiguous)\b'
      - '\bnot (specified|provided|supplied|given)\b|\bno \S+( \w+)? (provided|specified|given)|\b(please provide|provide either)'
      - '\b(cannot|can.t|may not) (be|use both|receive|query)\b|\bmutually exclusive|\b(is|are) empty'
      - '\btoo (long|short|large|big|small|many|early|late|old)|\bout of range|\bgreater than|\bexceeds\b|\bnot exceed'
      - '\bexpected \w+.*(got|received)|\bexpected (an? )?(integer|number|string|boolean|date)|\bnot an? (json|number|integer|string|object|array|list)'
      - '\b(failed to|cannot|can.t|could not|unable to) (parse|convert|deserialize|decode)|\b(parse|syntax) error|\bunconverted data'
      - '\b(field|property|value)\b.*\b(not found|not exist)|\bdoes not (add up|match)|\bhas no \w|\bmultiple \w+ (found|match)'
      - '\b(duplicate|conflict|violates|constraint)|\balready\b|\bin use\b|\binactive\b|\bexpired\b|\barchived\b'
      - '\b(is|are|period|record) locked|\b(is|are|slot) (full|occupied|taken|closed)|\bslot unavailable|\bnot modified'
      - '\bfully booked|\bat capacity|\bsold out|\bout of stock|\bno (inventory|stock|availability|capacity)'
      - '\bnot (enough|available|allowed|eligible)\b|\bno \w+ available|\binsufficient (stock|inventory|quantity|qty)'
      - 'inv[aá]lid[oae]|\b(no|não) v[aá]lid|ungültig|obligat|obrigat|manquant|参数|不支持|必須|无效|不正|無効'
    unless: ['database is locked|\bcard (was |has )?(declined|expired)|\bdisk image is malformed']
    status: [400, 405, 406, 409, 411, 412, 413, 415, 422]
    examples:
      - Malformed request
      - Status not valid.
      - Unknown field colour
      - 'Unknown action: wave'
      - A title is required
      - End date not provided.
      - The name cannot be blank
      - subject too long
      - Expected string, received null
      - Failed to parse the query
      - Field not found.
      - The label already exists
      - The class is full
      - The show is sold out
      - not enough seats
      - Datum ungültig
      - 'HTTP 422: no'
    counterexamples: [database is locked]
  - id: sql-syntax
    reason: invalid_input
    loose: true
    match: ['syntax error at or near|error in your sql syntax|incorrect syntax near|sql compilation error']
    examples: ['ERROR: syntax error at or near "FORM"']
  - id: server-words
    reason: server_error
    loose: true
    match:
      - '\binternal (server|failure|exception)|\bserver (had an )?error|(?m)\bapi error$|\bsomething went wrong|\bunexpected error|\bprovider returned error'
      - '\bunavailable\b|\boffline\b|\boverloaded|\bmaintenance\b|\bupstream\b|\btry again later|\bhigh demand|\bnot ready\b'
      - '\b(service|system|application|server|backend) (error|fault|failure)|\b(fatal|critical) error|(?-i::Server\b)'
      - '(?m)\bis down\b|\bdown$|\bnot (currently )?responding|\bcrashed\b|\b(unable to process|error occurred while processing)\b'
      - '\bdeadlock|\bdatabase is (locked|read.only)|\bread.only replica|\bshards failed|\bestablishing a database'
      - '\bintern[oea]\b|indisponi|indisponí|no disponible|serverfehler|nicht verfügbar'
      - '异常|服务器|内部错误|系统繁忙|サーバー'
    examples:
      - Something went wrong
      - overloaded_error
      - Backend error
      - The worker crashed
      - deadlock detected
      - Servicio no disponible
      - 系统繁忙

  - id: unknown-thing
    reason: not_found
    loose: true
    of: [mcp, tool, channel]
    match: ['\bunknown \w']
    unless: ['\bunknown (\w+ )?(error|exception|reason|failure|cause|issue|problem|status)']
    examples: [Unknown warehouse]
    counterexamples: [An unknown error occurred]
  # With nothing more to go on, a sentence that states a rule is about the call's input.
  - id: stated-rule
    reason: invalid_input
    loose: true
    of: [mcp, tool, channel]
    match:
      - '\b(requires?|needs?|expects?|accepts|supports|only|either|exactly|maximum|minimum|allowed|options)\b'
      - '\b(does ?n.?t|does not|do not) (have|support|accept|allow|belong|contain|fit)\b|\bis not (an?|on|in) \w'
      - '\b(bad|wrong|empty) \w|\b(cannot|can.t) (\w+ ){1,2}(an?|that|with|without|while|in|to|itself|yourself)\b'
    examples:
      - Maximum 50 calendars
      - The event does not have a start
      - Cannot move a page to itself
  # MCP servers put this code around every exception, so it counts last.
  - id: internal-error
    reason: server_error
    loose: true
    match: ['-32603\b|\binternal\b']
    examples: ['MCP error -32603: boom']
