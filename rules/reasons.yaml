# Why a failed call failed. The first rule that fits wins, so the specific come first.
# A rule fits by any of its patterns or HTTP statuses. Patterns ignore case, and see an error
# message twice: as it is, and in words (`rateLimitExceeded` as `rate limit exceeded`).
# A `loose` rule is not tried on the long output of a program.
results:
  - id: unknown-tool
    reason: unknown_tool
    match: ['^(error: |mcp error -\d+: )?tool \S+ not found', '\b(unknown tool|no such tool|not a valid tool)\b', '-32601\b|(?m)(^|: )method not found']
    examples: [Tool send_fax not found, 'MCP error -32602: unknown tool']
  - id: schema-refusal
    reason: invalid_input
    match: ['^\W*(tool_use_error>)?(validation failed for tool|inputvalidationerror|file has not been read yet)', '-32602\b|-32600\b', '\bEISDIR\b|is a directory|\bis beyond end of file|exceeds maximum allowed']
    examples: ['Validation failed for tool "read": path is required']

  - id: guard
    reason: blocked
    match:
      - 'blocked hostname|special-use ip|\bssrf\b|exec preflight|exec denied|\brefusing to run\b|escapes (the )?(sandbox|workspace)'
      - '\bread-only mode|^blocked\b|\b(blocked|denied|vetoed|refused|rejected) by (an? |the )?(\w+ )?(policy|hook|plugin|sandbox|allowlist)|\bhook (denied|blocked)|\ballowlist miss|\brequires approval|^(exec )?approval (is )?(required|denied|unavailable)'
      - 'requested permissions to|user doesn.t want to proceed|permission to use \S+ .*denied|command was blocked'
    examples: [Blocked hostname or private/internal/special-use IP address]
    counterexamples: ['Forbidden: bot was blocked by the user']

  - id: interrupted
    reason: aborted
    match: ['(?m)^(command |request (was )?|operation )?(aborted|cancell?ed)\b( by|\.?$)', '\b(interrupted|cancell?ed) by (the |an )?(user|admin)|\b(tool (call|execution)|operation|query) was cancell?ed|\boperation was aborted\.?$|\bKeyboardInterrupt\b|sibling tool call errored']
    examples: [Command aborted, aborted]

  # What failing tests print about timeouts and missing files is not the command's own trouble.
  - id: tests-failed
    reason: command_failed
    match: ['(?m)(^|[=,] |s: +)[1-9]\d* (failed|failing)\b|\berror [A-Z]{2}\d{4}|(?-i:\bFAILED\b \S+::|--- FAIL)|\bAssertionError\b']
    unless: ['^[^\n]*(\n[^\n]*exited with code.*)?$|^curl: ']
    examples: ["FAILED test_a.py::test_timeout\n1 failed, 4 passed"]

  - id: missing-program
    reason: missing_dependency
    match:
      - '(?m)command not found|sh: (line )?(\d+: )?\S+: not found|is not recognized as an internal|exited with code 127'
      - "ModuleNotFoundError|no module named|missing optional dependency|cannot find (module|package) '[^./]|\\bspawn \\S+ ENOENT|executable (file )?(not found|doesn.t exist)|no supported browser|cannot open shared object|\\bis not installed\\b|\\bnot found\\. .{0,60}\\bor install\\b|cannot load such file"
    examples: ['sh: 1: lsof: not found', "ModuleNotFoundError: No module named 'pandas'"]
  - id: missing-file
    reason: not_found
    match: ['\bENOENT\b|no such file or directory|FileNotFoundError|\bfile (not found|does not exist)|cannot find module .[./]']
    examples: ['ENOENT: no such file or directory']
  - id: file-system
    reason: other
    match: ['\b(EEXIST|ENOTDIR|ENOSPC|EROFS|EMFILE)\b|no space left on device']
    examples: ['EEXIST: file already exists, mkdir']

  - id: quota
    reason: quota_exhausted
    loose: true
    match:
      - '\bquota\b|\b(daily|monthly|annual|plan|usage|billing|spend(ing)?|storage|subscription|trial|seat|credit) (\w+ ){0,2}(limit|cap|allowance)|\b(add|buy) (more )?credits\b|\b(allowance|credits?|account balance) (\w+ ){0,2}(exceeded|exhausted|depleted|left|used up)'
      - '\b(insufficient|out of|not enough|no more|no) (account |api )?(credits?|balance)\b|\b(account|credit) balance (is )?too low|\bpayment required|\bupgrade your plan|\b(subscription|trial) (has )?(lapsed|expired|ended)|\b(per|this|for the) (day|month)\b|\btotal ?requests limit exceeded'
      - '\b(credits?|balance) (balance )?is (0|zero|empty)|\b(on|in|of) your (current |free )?(plan|tier)\b|\bupgrade to\b|\bused up\b|\baccount has run out of\b|\bbalance (is )?too low|\bon this plan|\bexhausted\b.*\bplan|\bplan\b.*\bexhausted|\binsufficient (space|storage)|\bcu?ota\b|\bbilling (limit|issue|problem)|余额不足|额度|saldo (de \w+ )?insuficiente|kontingent'
    unless: ['\bper (second|minute)\b|\bthrottled|\bgift.?card|\bpayment method|\brate limit exceeded']
    status: [402]
    examples: [You exceeded your current quota, You have reached your daily limit., Maximum credits exceeded]
    counterexamples: [Quota exceeded for requests per minute, gift card balance is not enough]
  - id: rate-limit
    reason: rate_limited
    match: ['\brate.?limit(ed|ing)?\b|too many requests|\bthrottl|\bslow ?down\b']
    status: [429]
    examples: [429 Too Many Requests, ratelimited]
  - id: rate-words
    reason: rate_limited
    loose: true
    match: ['\brate exceeded|\b(request|call|concurrency|burst) limit|\bper (second|minute)\b|\btoo many (\w+ )?(calls|attempts|connections|clients)|\bconcurrent request|\bwait \d+ ?s|\bcomplexity|^retry later|\bresource exhausted|\bover query limit|\bthroughput exceeded|\bspike arrest|\b(freq|frequency|qps)\b|\bretry (after|in) \d|频繁|demasiadas (solicitudes|peticiones)|trop de requêtes|zu viele anfragen|muitas (requisições|solicitações)']
    examples: [REQUEST_LIMIT_EXCEEDED, Quota exceeded for requests per minute]

  - id: not-set-up
    reason: not_configured
    loose: true
    match:
      - '\bnot (been )?(configured|set up|enabled|connected to an?)\b|\b(is|are) disabled\b|\bno [\w ]{0,30}(is |are |has been )?(configured|connected|linked|set up)\b|\bno (\w+ )?provider\b|\bunknown (mcp )?server|\bchannel is unavailable'
      - '\benv(ironment)? var|\b(?-i:[A-Z]+_[A-Z_]*(KEY|TOKEN|SECRET|URL|ID))\b.{0,20}\b(required|not set|missing|must be|undefined)|\b(missing|set|needs?) (the )?(?-i:[A-Z]+_[A-Z_]*(KEY|TOKEN|SECRET|URL|PASSWORD))\b'
      - '\bhas not been used in project|\bmissing_\w+_api_key|\bno api key (found|configured|set)|\b(key|token|secret) (is )?not set\b|\bno (connected|linked) (account|integration)|\bneeds an? [\w ]{0,20}api key|\b(unable to locate|could not (load|find)( the)?( default)?|no) credentials|\bplease (add|set|configure) [\w ]{0,30}(key|token|credentials)|\bplease run:? +\W?\w+ (auth|login|configure|init)'
    unless: ['\b(account|user|key|token) (is|has been) (temporarily )?disabled|\bexpired\b|after a provider auth']
    examples: [web_search is disabled or no provider is available., SHOP_API_KEY is not set]

  - id: timeout
    reason: timeout
    match: ['\btimed.?out\b|\bE(SOCKET)?TIMEDOUT\b|\bdeadline.?exceeded|\bgateway time.?out|\bTimeoutError\b|curl: \(28\)|-32001\b|\b(Read|Connect)Timeout\b']
    unless: ['\b(log|sign) in again']
    status: [408, 504, 524]
    examples: [Request timed out after 30000ms, 'Error: ETIMEDOUT']
  - id: network
    reason: network
    match:
      - '\b(ECONN[A-Z]+|ENOTFOUND|EAI_AGAIN|E(HOST|NET)(UNREACH|DOWN|RESET)|EPIPE)\b|\bgetaddrinfo\b|socket hang up|curl: \((5|6|7|35|52|55|56|60)\)'
      - '\bconnection (was |is )?(refused|reset|closed|error|aborted|lost|failed|terminated)|\b(could not|couldn.t|unable to|failed to|cannot|can.t) (resolve (host|\W)|connect|establish)|\bname (or service not known|resolution)|\bno (such host|route to host)|\bnetwork (error|is unreachable)|\b(Connect(ion)?|UnknownHost)(Error|Exception)\b|\bconnection attempts failed|\bno connection (established|could be made)|\bcommunications? (link )?failure|\b(host|server|network) (is )?unreachable|\bdns (lookup|resolution|error|failure)|\b(un|not )reachable\b|nicht erreichbar|injoignable|inalcanzable|\bconnect error|\bconnection to .{0,80} was refused|\bno listener|net::ERR_|\bnetwork-related|\bfailed to fetch$|\bconnection unexpectedly|conexi[oó]n rechazada|conexão recusada|connexion refusée|verbindung (abgelehnt|fehlgeschlagen)|无法连接|连接\pL{0,4}失败|接続できません'
      - '\b(ssl|tls|x509)\b.{0,40}(certificate|handshake|error)|certificate (verify failed|has expired)|\bnot connected$|(?m)(^|: )fetch failed$|^terminated$|\bstream (ended|failed)|\blost connection|server has gone away'
    unless: ['password authentication failed|permission denied \(publickey']
    examples: [connect ECONNREFUSED, 'curl: (6) Could not resolve host: crm.example.com']

  - id: bad-credentials
    reason: unauthorized
    match: ['\binvalid.?(api.?key|access.?(key|token)|auth|token|grant|credentials?|client\b|session)|\bauthentication.?(failed|error|required)|\bbad credentials|permission denied \(publickey']
    status: [401, 407]
    examples: [invalid_api_key, 'HTTP 401: no']
  - id: credential-words
    reason: unauthorized
    loose: true
    match:
      - '\bunauthenticated|\bnot (authed|authenticated|logged in)|\b(couldn.t|could not|unable to|failed to) authenticate|\bnoauth\b|\bwrongpass\b|\bauth(/billing| token)? (failure|error|failed)|\blogin (failed|required)|\blogon denied|\baccess denied for user .*password|\bsignature (does not match|mismatch)|\bmust be (authenticated|logged in|signed in)|\b(sign|log) in again|\bvalidating (the )?(access )?token|\bpassword not accepted|^535\b|\b(mfa|2fa|(multi|two).factor authentication) (is )?required|credencia(is|les) inválid'
      - '(no|não|non) autori[zs](ado|é)|nicht autorisiert|(token|jeton) (d.accès )?(est )?(caducado|expirado|inválido|invalide|expiré|abgelaufen)|(凭证|令牌|密钥)(无效|已?过期)|未授权|认证失败|認証(エラー|に失敗)'
      - '\b(token|api key|access key|secret key|credentials?|session|jwt|grant|password|login|consent|authentication)\b[\w -]{0,50}\b(expired|invalid|revoked|incorrect|not valid|missing|rejected|not provided)'
      - '\b(api key|token) (is |was |has been )?(disabled|deactivated|suspended)|\b(certificate|licen[cs]e key) expired|\b(not contain|without|requires?) a valid (\w+ )?(token|api key)'
      - '\b(expired|invalid|incorrect|wrong|revoked|missing|bad) (\w+ ){0,2}(token|(api|access|secret|license) key|key$|credentials?|password|jwt|login|session|authentication|authorization|signature)'
    unless: ['\b(page|cursor|sync|continuation|idempotency|device|card|registration) (token|key)', 'not found.*\b(likely|hint|possibl[ey]|make sure)\b']
    examples: [Token has been expired or revoked., Expired API Key provided]
  - id: forbidden
    reason: forbidden
    loose: true
    match:
      - '\bforbidden\b|\b(access|permission|request) (is |was )?denied|\bpermissions?\b|\bprivileges?\b|\b(missing|insufficient|required) (\w+ )?(scopes?|access|rights|role)|\bnot (authori[sz]ed|accessible|permitted) (to|by|for|on)\b|\byou are not allowed|\bnot have access|\baccess error|\bnoperm\b'
      - '\b(role|rights|admin|scope)s? (is )?(required|missing|needed)|\brequires? (the |an? )?[\w:.]+ (role|scope)\b|(^|\w )not permitted\b|\bprotected branch|keine berechtigung|\bscopes\b|\bacl\b|\bnot entitled|\bnot (the )?(account holder|owner)\b|\b(role|user|account|agent|key) (may|can) ?not\b|\bby policy|\bread-only\b|\bdenied\b|\bdo(es)? not permit|\bsecurity policy|\bauthority\b|\bnot have authori|\byou have been blocked|\battention required|\bjust a moment|\bon (credit )?hold\b|acceso denegado|acesso negado|accès refusé|zugriff verweigert|无权|权限|権限'
      - '\bonly (the |an? )?[\w ]{0,20}(owners?|admins?|administrators?|managers?) (can|may)|\b(is|are) restricted\b|\bnot (a )?verified|\bverified sender|\bnot in channel|\b(account|user) (is |has been )?(suspended|locked|frozen)'
    unless: ['\b(does not exist|not found) or\b']
    status: [403]
    examples: [You do not have permission to do this., missing_scope]
    counterexamples: [database is locked, the period is locked]
  - id: unauthorized-word
    reason: unauthorized
    loose: true
    match: ['\bunauthori[sz]ed\b|\bnot authori[sz]ed\b']
    unless: ['\bdoes not exist or\b']
    examples: [unauthorized access]
  - id: file-permission
    reason: forbidden
    match: ['\b(EACCES|EPERM)\b|: permission denied']
    examples: ['mkdir: /srv/a: Permission denied']
  - id: timeout-word
    reason: timeout
    loose: true
    match: ['\btime.?out\b|\btook too long|\btime limit|\bexecution time|\bgave up waiting|\bno (response|answer) (after|within|in)\b|\bnot (respond|answer) (with)?in\b|超时|タイムアウト|zeitüberschreitung|délai d.attente|tiempo de espera|tempo (limite|esgotado)']
    examples: [TIMEOUT, canceling statement due to statement timeout]

  - id: server-status
    reason: server_error
    match: ['internal server error|bad gateway|service (temporarily )?unavailable|-32603\b']
    status: [500, 501, 502, 503, 507, 520, 521, 522, 523, 529]
    examples: ['HTTP 502: Bad Gateway']
  - id: not-found
    reason: not_found
    loose: true
    match:
      - '\bnot ?found\b|\b(does ?n.?t|does not|no longer) exists?\b|\bno such\b|\b(cannot|could not|couldn.t|can.t|unable to) (be )?(find|found|locate|resolve to)|\bresource missing|\bno \w+ (matches|exists)\b|\buser unknown\b|introuvable|\bno existe|\bnão existe|n.existe pas|no encontrad|não encontrad|nicht gefunden|不存在|未找到|見つかりません'
      - '\bno (active |matching )?[\w ]{1,30}(found|named|with (id|that|this))\b|\bno (active|matching) \w+|\bno query results|\bno match\b|\bnot registered|\binvalid object name|\bunknown (session|user|customer|channel|id|order|account|member|message|item|webhook|product|sku|guild|role|contact|record)'
    unless: ['\bcolumn\b|\bcan.t parse|\bfield\b|\binvalid value|\bmandatory\b']
    status: [404, 410]
    examples: [channel_not_found, 'No such customer: c1']
  - id: invalid-input
    reason: invalid_input
    loose: true
    match:
      - '\b(invalid|validation|malformed|unprocessable|bad request|illegal|unsupported|unrecogni[sz]ed|wrongtype|not valid|not a valid)\b|\b(unknown|unexpected|missing) (\w+ )?(field|param\w*|argument|option|property|column|key|value)|\bmissing\b'
      - '\b(is|are) required|\brequired (field|param)|\bmust (be|have|not|contain|match)|\b(cannot|can.t|may not) be\b|\btoo (long|short|large|big|small|many|early|late)|\bout of (range|stock)|\bprovide either|\bexpected \w+.*(got|received)|\bexpected (an? )?(integer|number|string|boolean|date)|\bnot specified|\bin use\b|\bgreater than|\bexceeds\b'
      - '\b(mandatory|incorrect|wrong (type|format|kind|number|value)|at (least|most)|must|should be|cannot (query|parse|receive)|column|required)\b|inv[aá]lid[oae]|ungültig|obligat|obrigat|参数|不支持|必須|无效|不正|無効'
      - '\b(duplicate|conflict|violates|constraint|ambiguous)|\b(is|are|period|record) locked|\bnot supported|\balready\b|\b(is|are) (full|occupied|taken|closed)|\bfully booked|\bat capacity|\bsold out|\bno (inventory|stock|availability)|\bhas no \w+|\bnot exceed|\bspecify\b|\binactive\b|\bexpired\b|\bslot (full|taken|unavailable)|\bnot (enough|available|allowed|eligible)\b|\bno \w+ available|\bdoes not (add up|match)|\binsufficient (stock|inventory|quantity|qty)|\b(no|não) v[aá]lid'
    unless: ['\bsh: .*syntax error|database is locked|\bcard (was )?declined']
    status: [400, 405, 406, 409, 411, 412, 413, 415, 422]
    examples: ['HTTP 422: date must be an ISO date', subject too long, not enough seats]
  - id: sql-syntax
    reason: invalid_input
    loose: true
    match: ['syntax error at or near|error in your sql syntax|incorrect syntax near|sql compilation error']
    examples: ['ERROR: syntax error at or near "FORM"']
  - id: server-words
    reason: server_error
    loose: true
    match: ['\binternal\b|\bserver (had an )?error|\bapi error$|\bsomething went wrong|\bunavailable\b|\boverloaded|\bmaintenance\b|\boffline\b|\bupstream\b|\btry again later|\bunexpected error|\bbackend error|\bdeadlock|\bdatabase is locked|\b(unable to process|error occurred while processing)\b|\b(service|system|application|server) (error|fault|failure)|\bis down\b|异常|\bdown$|\bnot (currently )?responding|(?-i::Server\b)|\bintern[oea]\b|indisponi|indisponí|no disponible|serverfehler|服务器|内部错误|nicht verfügbar|\bcrashed\b|\bnull (pointer|reference) exception|\bshards failed|\bestablishing a database|\b(fatal|critical) error|系统繁忙|サーバー']
    examples: [internal_error, Something went wrong, overloaded_error]
