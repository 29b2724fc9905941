# Text that shows a call to have failed, although nothing flagged it. Patterns ignore case.
#
#   refusal    the runtime's own one-line error; counts even for tools that return documents
#   answer     how an error starts; counts for any other tool, and for a program's output
#   remark     counts only in a very short answer, or in JSON that holds nothing but a message
#   confirmation  shows that such a short answer is no failure after all
#   output     a line that a program prints when it fails; not for `cat` and the like
#   complaint  the shell's or a utility's own line; the group is the command that it is about
#   exit, status   the group is an exit code, or an HTTP status
signs:
  - id: runtime-refusal
    means: refusal
    match:
      - '^(error: )?(?-i:E(NOENT|ISDIR|ACCES|PERM|NOTDIR|EXIST|NOSPC|ROFS|MFILE)): '
      - '^(error: )?(file not found|no session found|file does not exist)\b'
      - '^<tool_use_error>'
      - '^tool \S+ not found$'
      - '^validation failed for tool '
      - '^\[openclaw\] missing tool result'
    examples: ["ENOENT: no such file or directory, open 'a.md'", Tool send_fax not found]
    counterexamples: ['Handle ENOENT: create the file first']

  - id: error-label
    means: answer
    match:
      - '^[\s\[*❌⚠️✗✖🚫]*([\w.-]+ ){0,3}(error|err|fatal|failure|failed|fault|erro|falha|erreur|fehler)( ?[(\[]?[-\w]{0,12}\d[\w.]*[)\]]?)?[\]*]* ?(:|!| - | – )'
      - '^[\s❌⚠️]*[\p{Han}\p{Katakana}]{0,6}(错误|失败|异常|エラー|失敗)[:：]'
      - '^\W*((unhandled|uncaught|caught) )?exception( in [\w ]+)?:'
      - '^\d+ validation errors? for '
      - '^\[(error|fatal)\]'
      - '^(\w+\.)*(?-i:[A-Z]\w*(Error|Exception|Timeout|Disconnected)|Fault)\b ?[:(\[]'
      - '^(?-i:(\w+::)+\w*(Error|Timeout|Exception|E[A-Z]+)\b)|^(### (result|error)\n)(\w*error\b)|^[\w.]+: (net::ERR_|timeout \d+ms exceeded)'
      - '^(<br ?/?>\s*)?<b>(fatal|parse) error</b>'
      - '(?s)^<.*>(there has been a critical error|error establishing a database)'
      - '^traceback \(most recent call last\)'
      - '^an? (unexpected |internal |unknown )?(error|exception) (has )?(occurred|was)'
      - '^error (\w+ing|while|during|from|in tool|when \w+ing|\d+ \w+ing)\b'
      - '^graphql: |^\(#\d+\) \pL|^[a-z]+(_[a-z]+)*_(exception|error|failure|failed|fault): '
      - '^(erreur (lors|pendant) |fehler bei|(erro|falha) ao |error al )|^[\w.]+: executable doesn.t exist|^\S+ is not a valid tool\b'
      - '(?m)^RequestId: ?[\w-]+\n(.*\n)?ErrorCode: ?\w'
      - '^(rejeição|rechazo|rejet|rejection) \d+:'
      - '^(?-i:(ORA|SQL|PLS|TNS)-?\d{4,5}N?\b|Msg \d+, Level (1[1-9]|2\d)|SQLSTATE\[|E\d{5} |\([A-Z][a-z]+[A-Z]\w+\) |\d{6} \(\w{5}\): |ER_[A-Z_]+: |\d{1,2} [A-Z_]{7,}: )'
    unless:
      - '^\W*(no|0|zero|without|last|latest|top|recent|previous|total|known|logged|resolved) '
      - '^[^\n:]*: ?(0|none|null|false|no|n/a|-)\s*($|\n|,)'
      - '^(?-i:\w*(Error|Exception))[^\n]*\n(.*\n)*\W*(events|first seen|last seen|occurrences|assignee)\W*:'
      - '^(?-i:ERROR) \d{4}-'
      - '^(- |\d{1,2}\. |failed - retrying)'
      - '^(subject|title|re|fwd|ticket|issue|note)\b'
    examples:
      - 'Error: could not fetch order'
      - 'network error: connection reset'
      - 'db error: deadlock detected'
      - 'MCP error -32602: unknown tool'
      - 'stripe.error.RateLimitError: slow down'
      - Error creating the invoice
    counterexamples: ['Error rate is 2% this week', 'Last error: none', 'failed: 0, sent: 12']

  - id: printed-error
    means: answer
    match: ['^\(\d{4}, ["\x27]', '^\{\s*(ok: (0|false)|success: false|error: ["\x27{])']
    examples: ["(1205, 'Lock wait timeout exceeded')", '{ ok: 0, errmsg: no }']
    counterexamples: ['{ ok: 1, n: 0 }']
  # A list of findings is data, except in FHIR, where it is the standard error envelope.
  - id: fhir-outcome
    means: answer
    match: ['(?s)^\{\s*"resourceType":\s*"OperationOutcome".*"severity":\s*"(error|fatal)"']
    examples: ['{"resourceType":"OperationOutcome","issue":[{"severity":"error"}]}']
    counterexamples: ['{"resourceType":"OperationOutcome","issue":[{"severity":"information"}]}']

  - id: http-answer
    means: answer
    match:
      - '^\W*(http(/[\d.]+)?( error| status)?|status( code)?|response|api error|error code)[ :(]+[45]\d\d\b'
      - '^([\w.:-]+ ){1,3}(failed|errored)( with| after| \(|: )'
      - '(?m)^http request sent, awaiting response\.+ [45]\d\d'
      - '^https?connectionpool\('
      - '^curl: \(\d+\)'
    unless: ['^(\d+|no|the last) ', '^\W*http \d+ (is|means|indicates)\b']
    examples:
      - HTTP 401 Unauthorized
      - Request failed with status code 401
      - 'create_work_order failed after 3 attempts: HTTP 401'
    counterexamples: [HTTP/2 202, 404 units are in stock]
  - id: bare-status
    means: answer
    match:
      - '^[45]\d\d\W{1,3}(bad (request|gateway)|unauthori[sz]ed|payment required|forbidden|not found|method not allowed|conflict|gone|unprocessable|too many requests|internal server error|service (temporarily )?unavailable|gateway time-?out|request (time-?out|entity)|(client|server|proxy) error|unsupported|(payload|content) too|precondition|not (acceptable|implemented)|\{")'
      - '^[45]\d\d[ -][45]\.\d{1,3}\.\d{1,3} '
      - '^[45]\d\d:? \w+(NotFound|Error|Exception|Denied|Exceeded)\b'
    examples: [503 Service Unavailable, 451 4.3.0 Temporary server error]
    counterexamples: [404 units are in stock]

  - id: error-page
    means: answer
    match:
      - '(?s)^<(!doctype|html|head|\?xml).*<title>\s*(\w+ )?(error )?[45]\d\d\W[^<]{0,50}</title>'
      - '(?s)^<(!doctype|html|head).*<title>[^<]{0,60}\| [45]\d\d: [^<]*</title>'
      - '(?s)^<(!doctype|html|head).*<title>\s*(error|access denied|forbidden|unauthorized|not found|page not found|service unavailable|bad gateway|internal server error|application error|just a moment\.\.\.|attention required![^<]*|site maintenance|whitelabel error page)\s*</title>'
      - '^\W*(just a moment\.\.\.|attention required! \| |checking your browser before|(please )?enable javascript and cookies|verify(ing)? you are (a )?human)'
      - '^(<[^>]*>\s*){0,3}<h1>\s*([45]\d\d\W|whitelabel error)'
    unless: ['<article\b']
    examples:
      - <html><head><title>502 Bad Gateway</title></head></html>
    counterexamples:
      - <html><head><title>How to read a 502 Bad Gateway page</title></head></html>

  - id: failure-words
    means: remark
    match:
      - '^\W*(sorry|oops|unable to|cannot|can.?t|could ?n.?t|could not|failed to|invalid|missing|unknown|unsupported|unrecognized|unprocessable|malformed|incorrect|illegal|expired|denied|rejected|refused|forbidden|unauthori[sz]ed|unauthenticated|not (found|authori[sz]ed|authenticated|allowed|permitted|configured|connected|logged in)|no such|too many|insufficient|bad (request|gateway|credentials|token)|duplicate key|timeout|timed out|throttled|something went wrong|internal (server )?error|service (is )?(temporarily )?unavailable|gateway time)\b'
      - '^(?-i:(E[A-Z_]{5,16}|NOAUTH|WRONGTYPE|WRONGPASS|NOPERM|OOM|ERR|READONLY|LOADING|CLUSTERDOWN|[A-Z_]*(INVALID|DENIED|NOT_FOUND|EXCEEDED|UNAVAILABLE|UNAUTHORIZED|EXPIRED)[A-Z_]*))\b'
      - '\b(?-i:E(CONN[A-Z]+|NOTFOUND|TIMEDOUT|AI_AGAIN|HOSTUNREACH|NETUNREACH|PIPE))\b|socket hang up|\bfetch failed\b'
      - '\b(access|permission|request|connection) (is |was )?(denied|refused|reset|closed|rejected|throttled)\b|\btimed out\b|\bdeadline exceeded'
      - '\b(rate|quota|usage|daily|monthly|plan|request) ?(limit)? (has been |was |is )?(exceeded|reached|exhausted)|\brate.?limited\b|\b(exceeded|reached) (your|the) [\w ]{0,30}(limit|quota)'
      - '\b(token|key|credentials?|session|grant|signature|password|login)\b[\w ]{0,30}\b(invalid|expired|revoked|missing|incorrect|not (valid|set|provided|found))\b'
      - '\b(authentication|authorization|validation|login|request|operation|query|upload|insert|update) (has )?(failed|required|error)\b|\bcould not be \w+ed\b'
      - '\b(does ?n.?t|does not) exist\b|\b(cannot|could not|can.t) be (found|processed|completed|reached)|\bcould not find\b|\bnot found\b'
      - '\b(do|does) ?n.?t have (the |sufficient )?(permission|access)|\bnot (authori[sz]ed|allowed|permitted|configured|accessible)\b|\black(s|ing) [\w ]{0,20}(permission|scope)'
      - '\b(is|are) (required|invalid|not valid|missing)\b|\bnot been (set up|configured|enabled)|\bexceeded (the )?max|\bmust be (set|provided|specified)\b|\bviolates [\w -]{0,30}constraint|\bsyntax error\b'
      - '\b(insert|update|delete|upsert) returned no rows?\b|^no [\w ]{1,30} (is )?(connected|configured|set up)\b'
      - '\b(currently|temporarily) unavailable\b|\b(down for|under) maintenance\b|\btry again (later|in)\b'
      - '^\W*[❌✗✖🚫]|^(\w+ ){1,2}error\.?$|^erro?r? [45]\d\d\W*$|\bnot responding|\btry later|\bexceeded (the )?time|délai d.attente|异常|\bno healthy upstream|\berror (during|while)\b|^no query results|^[45]\d\d(: \pL|\b.*\b(too many|error|missing|invalid|denied|expired|required|limit|try again))|\((http )?[45]\d\d\)\.?$'
      - '\b(denied|refused|throttled|unsuccessful|unreachable|unauthori[sz]ed|time-?out|gave up|no route to|no such (host|column|table)|insufficient (access|rights|privileges|permissions?|credits?|scopes?))\b'
      - '\b(failed|unable) to \w+|\b(could|did) ?n.?t (be )?(connect|respond|answer|reach|load|save|send|create|complete)|\bnothing was \w+|\b(connect|connection|upstream|internal|server|service) error\b'
      - '\b(limit|quota|maximum|allowance)\b.{0,80}\b(exceeded|reached)\b|\bused (up|all)\b.{0,50}\b(plan|quota|credits)|\bslow down\b'
      - '\bmust be (authenticated|logged in|signed in)|\b(?-i:[A-Z]+_[A-Z_]+) is (not set|undefined|empty|missing)|\bno [\w ]{0,30}(account|key|token|credentials?) (is |has been |was )?(linked|set|provided|found)|\b(not|n.t) (contain|include|have) [\w ]{0,20}scopes?'
      - '\b(sign|log) in again|\bretry later|\bmust be (between|an?|at (least|most)|one of|greater|less|in the)\b|\bexceeded (its|a) \w+|\bdeadlock|\btool is disabled|\bplease (add|set|configure|provide|connect) [\w ]{0,30}(key|token|credentials|account)|\bjwt (is )?(expired|malformed|invalid)'
      - '\b(operation|action|call|execution) (was |is )?(blocked|aborted|cancell?ed before)|\bis not enabled for\b|^\S+ is not installed\b|\bno (connected|linked) (account|integration)|\bno [\w ]{1,30} configured\b'
      - '^(falha|erro|error|fallo) (ao|al|de)\b|错误|不允许|不存在|无法|権限がありません|見つかりません|できません'
      - '\b(introuvable|no encontrad[oa]|não encontrad[oa]|nicht gefunden|keine berechtigung)\b|^(\pL+ ){1,2}(rejected|abgelehnt|refusée?|rechazad[oa]|recusad[oa]|rejeitad[oa])[:.]|\b(servi[cç]i?[oe]|sistema|dienst) (\pL+ )?(no disponible|indispon|nicht verfügbar)'
      - '超时|失败|タイムアウト|失敗しました|zeitüberschreitung|fehlgeschlagen|erreur interne|error interno|erro interno'
      - '^\W*(no se pudo|no autorizado|não foi possível|não autorizado|impossible de|accès refusé|zugriff verweigert|ungültig|请求失败|无权|权限不足|認証に失敗)'
    examples:
      - insert returned no row
      - Service Unavailable
      - connect ECONNREFUSED
      - The access token is invalid
      - SHOP_TOKEN environment variable is required
    counterexamples: [Transfer complete]

  - id: good-news
    means: confirmation
    match:
      - '^\W*(ok|success\w*|done|sent|saved|created|updated|deleted|added|posted|imported|logged|noted|found \d|recorded|scheduled|booked|queued|closed|resolved|marked|completed|moved|renamed|assigned|tagged|archived)\b'
      - '\b(0|zero) (results|matches|rows|items)\b|\b(find|found) ((in|on) )?any\b|^\W*good news\b|^no \w+( \w+)? (found|match)'
      - '\bmeans\b|\bsuccessfully\b|\b(0|no) (failed|errors|failures)\b|\bskipp(ing|ed)\b'
      - '^\W*(\d{4}-\d\d-\d\d|\d\d:\d\d|(?-i:[A-Z][a-z]{2}) +\d+ \d\d:|warn|notice|info\b|debug|subject:|from:|note\b|re:|#\d+($|[^)\w])|\d{1,2}[:.] \pL)'
      - '^\W*(ticket|issue|order|job|task|case|incident|alert|build|run|message|comment|note|review|request) [#\w-]*\d[\w-]* ?[:(–—-]'
      - '^(?-i:E(XPIRED|NABLED|XISTS|XECUTED|NROLLED|SCALATED|LIGIBLE|XPORTED|XPLAIN|NDED))$'
      - '^\W*(\pL+ ){0,4}(was |has been |is now )?(updated|added|created|saved|sent|set to|granted|removed|deleted|queued|accepted|changed|raised|increased|enabled|unlocked|locked|disabled|turned|reset|scheduled|booked|cancell?ed|recorded|logged|merged|approved|issued|started|stopped)(\W*$| (for|to|on|at|in|with|as|\d))'
      - '^\W*(?-i:[A-Z][a-z]{2,}ed) (\S*\d|(?-i:[A-Z])|the |a |an |"|\x27)'
    unless: ['^\W*(failed|denied|refused|rejected|expired|exceeded|unauthori[sz]ed|unsupported|unexpected|unrecogni[sz]ed|malformed|blocked|throttled|aborted|timed|required|reached|missed|expected)\b', '^[^(]*\b(not|cannot|already|never|be|been) (\w+ )?\w+ed\W*$|\b(is|are) (locked|disabled)', '^\W*(\pL+ ){0,4}(not|never) (been |be )?\w+ed\b|^no (connected|linked|valid) ']
    examples:
      - No issues found matching "chargeback".
      - Imported 429 rows. 0 failed, no errors.
      - '2027-01-02 09:01 ERROR connection refused'
      - 'Ticket 88: password is invalid after the reset'
    counterexamples: [Booking could not be saved, Exceeded 2 calls per second]

  - id: exit-code
    means: exit
    match:
      - '(?:command|process) exited with code (\d{1,3})\)?\.?$'
      - '^(?:error: )?exit code:? (\d{1,3})(?:\n|$)'
    examples: ['(Command exited with code 3)', Exit code 1]
    counterexamples: ['The exit code 1 means no match']

  - id: shell-complaint
    means: complaint
    match:
      - '(?m)^(?:[\w./-]*/)?(?:ba|z|da|a)?sh: (?:-c: )?(?:line )?(?:\d+: )?([^\s:]+): (?:(?:command )?not found|no such file|permission denied|[^\n]*: no such file)'
      - '(?m)^zsh:(?:\d+:)? (?:command not found|no such file or directory): (\S+)'
      - '(?m)^([\w.+-]+): command not found'
      - '(?m)^(?:/\w+/bin/)?([a-z][\w.-]*): [^\n]*(?:no such file or directory|is a directory|not a directory|no space left on device|unrecognized option|invalid option|illegal option|unknown option)'
      - '(?m)^(ssh|scp|rsync)(?: error)?: '
      - '(?m)^(cat|cp|mv|rm|mkdir|touch|tee|sed|chmod|chown|ln|tar): [^\n]*(?:permission denied|operation not permitted|read-only file system)'
      - '(?m)^(curl): \(\d+\) '
      - '(?m)^(jq): (?:parse )?error'
    examples: ['sh: 1: lsof: not found', 'grep: a.ts: No such file or directory']
    counterexamples: ['notes.md:4: the file was not found']

  - id: crash
    means: output
    match:
      - '(?m)^traceback \(most recent call last\):'
      - '(?m)^(uncaught |exception in thread "[^"]*" )?(\w+\.)*(?-i:[A-Z]\w*(Error|Exception))( \[\w+\])?: '
      - "(?m)^(thread '[^']*' panicked|panic: |segmentation fault|killed$|php fatal error)"
      - '(?m)^\S+\.rb:\d+:in .*\(\w+(::\w+)*\)$'
      - '(?m)^([\w./-]*sh: )(-c: )?(line \d+: |\d+: )?syntax error'
      - '(?m)^command (aborted|timed out)|^\S*python[\d.]*: (no module named|can.t open file)'
    examples: ['Traceback (most recent call last):', 'TypeError: x is not a function']
    counterexamples: ['except ValueError: pass', 'DeprecationWarning: old']

  - id: diagnostic
    means: output
    match:
      - '(?m)^(\S+: |[│╷] )?(error|err|fatal|fatal error)(\[[\w.:-]+\]| \(\w+\)| \d+( \(\w+\))?| from [\w ]+( \(\w+\))?)?: '
      - '(?m)^\S+(\(\d+,\d+\)|:\d+(:\d+)?)( -|:) (fatal )?error( [a-z]+\d+|\[\w+\])?: '
      - '(?m)^(npm (error|ERR!)|\s*ELIFECYCLE|\s*ERR_PNPM_|error command failed|error during build|(?-i:E: )\w)'
      - '(?m)^g?make(\[\d+\])?: \*\*\* '
      - '(?m)^(\[\w+\] )?(build (failed|failure)|failure: build failed|failed to compile|compilation failed)'
      - '(?m)^(found [1-9]\d* errors?\b|✖ \d+ problems? \([1-9])'
      - '(?m)^(# \S+\n)\S+\.go:\d+:\d+: '
      - '(?m)^(?-i:ERROR at |Unable to connect to |Failed to (start|restart|connect|enable) |denied: |unauthorized: )'
      - '(?m)^an error occurred \(\w+\) when calling'
      - '(?m)^ ! \[(remote )?rejected\]'
    unless: ['(?m)^\w*(error|err): (none|null|0|false)$']
    examples:
      - "src/a.ts(8,22): error TS2307: Cannot find module './b.js'"
      - 'error[E0308]: mismatched types'
      - 'make: *** [build] Error 2'
      - 'fatal: not a git repository'
    counterexamples: ['Found 0 errors', 'warning: unused variable', '12:  raise error: no']

  - id: failed-tests
    means: output
    match:
      - '(?m)^[=\s]*(\d+ \w+, )*[1-9]\d* (failed|errors?)(, \d+ \w+)* in [\d.]+ ?s'
      - '(?m)^\s*(tests?|test files|test suites):?\s+[1-9]\d* failed'
      - '(?m)^(?-i:FAILED( \(|\s+\S+::)|FAIL\s+\S|--- FAIL: |FAILURES!|test result: FAILED)'
      - '(?m)^\s*([1-9]\d* failing$|[#ℹ] fail [1-9]|\d+ (examples?|tests?|runs, \d+ assertions), [1-9]\d* failures?)'
      - '(?m)^(\[error\] )?tests run: \d+, failures: [1-9]'
    examples: ['=== 1 failed, 45 passed in 2.06s ===', 'Tests:  2 failed, 8 passed']
    counterexamples: ['=== 45 passed in 2.06s ===', 'Tests:  0 failed']

  - id: http-status
    means: status
    match:
      - '(?:\bhttp(?:/[\d.]+)?|\bstatus(?:.?code)?|\b(?:error|response).?code|\bhttp ?error|\bapi ?error|\breturned(?: error)?|\bresponded with|\bupstream)\W{1,4}([45]\d\d)\b'
      - '(?:failed|error|exception) ?[(\[]([45]\d\d)[)\]]'
      - '\b([45]\d\d)\W{1,3}(?:bad (?:request|gateway)|unauthori[sz]ed|payment required|forbidden|not found|conflict|unprocessable|too many|internal server|service (?:temporarily )?unavailable|gateway time|(?:client|server) error)'
      - '^(?:\w*err(?:or?|eur):? |fehler:? )?([45]\d\d)(?:$|[ :]+[^\d\s])'
      - '\(([45]\d\d)\)\.?$'
      - '<title>\D{0,60}\b([45]\d\d)\b'
    examples: ['HTTP 401: invalid_api_key', 'Web fetch failed (403)', '429 Too Many Requests']
    counterexamples: ['Error: total price is 405, but paid 305', 'No unit 401']
