# Text that shows a call to have failed, although nothing flagged it. Patterns ignore case.
#
# At the start of a result:
#   refusal    the runtime's own error; counts for any command, and in one line even for a document
#   report     how a tool words its own error; counts even for tools that quote people
#   answer     how an error starts; counts for any other tool, and for a program's output
#   body       an error body may follow a label, so the fields are worth reading
#   tally      a count of failed items; counts anywhere in what an action or a script reports
# In a very short answer, or JSON with nothing but a message, where the first that fits decides:
#   remark        a failure
#   objection     a failure if the call was to change something
#   confirmation  none after all
# In a program's output:
#   output     a line that a program prints when it fails; not for `cat` and the like
#   complaint  the shell's or a utility's own line; the group is the command that it is about
#   exit       the group is an exit code
# In an error:
#   status     the group is an HTTP status
#   advice     a sentence that guesses at a cure, and so names the reason only if no other does
# In a call that a turn repeats, or in its result:
#   waiting    it polls for something, which is no loop
signs:
  - id: polling
    means: waiting
    match:
      - '(^|[\s;&(]|__)(sleep|wait|watch|poll)([\s_]|$)'
      - '\b(running|pending|queued|processing|in.progress|not (ready|done|finished) yet|no new output)\b'
    examples: ['sleep 5; gh run view 7', ci__wait_for_build, '{"status":"IN_PROGRESS"}']
    counterexamples: ['{"status":"accepted"}', crm__get_waitlist]
  - id: runtime-refusal
    means: refusal
    match:
      - '^(error: )?(?-i:E(NOENT|ISDIR|ACCES|PERM|NOTDIR|EXIST|NOSPC|ROFS|MFILE)): '
      - '^(error: )?(file not found|no session found|file does not exist)\b'
      - '^offset \d+ is beyond end of file'
      - '^<tool_use_error>|^tool \S* not found$|^validation failed for tool '
      - '^\[openclaw\] missing tool result'
      - '^approval required \(id |^exec denied\b|^command not run:'
    examples:
      - "ENOENT: no such file or directory, open 'a.md'"
      - 'File not found: a.md'
      - Offset 90 is beyond end of file (12 lines total)
      - Tool send_fax not found
      - '[openclaw] missing tool result in session history'
      - Approval required (id 7c1d, full 7c1d2a90).
    counterexamples: ['Handle ENOENT: create the file first']

  - id: own-error
    means: report
    match:
      - '^\W*(error|exception) (executing|calling|invoking|running|in) (tool|function)\b|^mcp error -?\d'
      - '^\W*(error: )?(error|failed|unable) (to )?(fetch|get|read|list|search|retriev|load|quer|access)\w* '
      - '^\W*(error: )?(\w+ ){0,3}api (request |call )?(error|failed)\b ?[:(\[\d]'
      - '^\W*error: (\{|http |request failed|[45]\d\d\b|invalid_|unauthori|authentication)'
      - '^error: .*\b(api|rate limit|quota|token|credentials|permissions?|not found|timed out|ECONN\w+)\b'
      - '^\W*(action required: )?(\w+ )?(authentication|authori[sz]ation) (is )?(needed|required|error)\b'
    unless: ['^error: .*\n +at ']  # a log
    examples:
      - 'Error executing tool get_page: no such page'
      - 'Failed to fetch messages: invalid_grant'
      - 'Helpdesk API error (403): no access'
      - 'Error: Request failed with status code 401'
      - 'Error: the rate limit was reached'
      - '**Authentication required.** Open this link to sign in.'
    counterexamples:
      - 'Error: the printer on floor 2 is jammed'
      - Unable to print since Monday
      - "Error: connect ECONNREFUSED\n    at connect (net.js:9)"

  - id: error-label
    means: answer
    match:
      - '^[^\w"{#]*([\w.-]+ ){0,3}(error|err|fatal|failure|failed|fault)[\]*]* ?(:|!| - | – )'
      - '^[^\w"{#]*([\w.-]+ ){0,3}(error|err|failure|failed) ?([(\[][-\w .]+[)\]]|[-\w]*\d[\w.]*)\W?(:|!| - )'
      - '^\W*(\w+ ){0,2}(erro|falha|erreur|fehler)( ?[(\[]?\d+[)\]]?)? ?(:|!| - )'
      - '^\W{0,8}(错误|失败|异常|エラー|失敗)[:：]'
      - '^\W*((unhandled|uncaught|caught) )?exception( in [\w ]+)?:'
      - '^\d+ validation errors? for |^\[(error|fatal)\]|^traceback \(most recent call last\)'
      - '^(\w+\.)*(?-i:[A-Z]\w*(Error|Exception|Timeout|Disconnected)|Fault)\b ?[:(\[]'
      - '^(?-i:(\w+::)+\w*(Error|Timeout|Exception|E[A-Z]+)\b)'
      - '^(#+ result\n)?[#* ]*\w*error\**\n|^#+ result\n\w*error\b'
      - '^[\w.]+: (net::ERR_|timeout \d+ms exceeded|executable doesn.t exist)'
      - '^(<br ?/?>\s*)?<b>(fatal|parse) error</b>|^<(error|tool_error)>[^<]'
      - '(?s)^<.*>(there has been a critical error|error establishing a database)'
      - '^\W*(an? )?(unexpected |internal |unknown )?(error|exception) (has )?(occurred|was)'
      - '^[^\w"{]*(\w+ )?error (\w+ing|while|during|from|when \w+ing|\d+ \w+ing)\b|^error in \w+:'
      - '^[^\w"{]*(failed|unable) to \w+|^(could not|couldn.t) \w+[^\n.]*: '
      - '^\W*there was an? (error|problem|issue) \w+ing\b'
      - '^graphql: |^\(#\d+\) \w|^[a-z]+(_[a-z]+)*_(exception|error|failure|failed|fault): '
      - '^(erreur (lors|pendant) |fehler bei|(erro|falha) ao |error al |(rejeição|rechazo|rejet|rejection) \d+:)'
      - '^\S+ is not a valid tool\b'
      - '(?m)^RequestId: ?[\w-]+\n(.*\n)?ErrorCode: ?\w'
      - '^(?-i:(ORA|SQL|PLS|TNS)-?\d{4,5}N?\b|Msg \d+, Level (1[1-9]|2\d)|SQLSTATE\[|E\d{5} |ER_[A-Z_]+: )'
      - '^(?-i:\([A-Z][a-z]+[A-Z]\w+\) |\d{6} \(\w{5}\): |\d{1,2} [A-Z_]{7,}: |AADSTS\d+:)'
    unless:
      - '^\W*(no|0|zero|without|last|latest|top|recent|previous|total|known|logged|resolved) '
      - '^[^\n:]*: ?(0|none|null|false|no|n/a|-)\s*($|\n|,)'
      - '^(?-i:\w*(Error|Exception))[^\n]*\n(.*\n)*\W*(events|first seen|last seen|occurrences|assignee)\W*:'
      - '^(?-i:ERROR) \d{4}-|^(- |\d{1,2}\. |failed - retrying)'
      - '^\W*(subject|title|re|fwd|ticket|issue|note)\b'
      - '^\W*error (handling|tracking|reporting|logging|monitoring)\b|^unable to find image \S+ locally'
    examples:
      - 'db error: deadlock detected'
      - 'Error [RATE_LIMIT]: slow down'
      - 'Fehler 500: keine Antwort'
      - '错误：参数无效'
      - 'Unhandled exception: no route'
      - 1 validation error for Invoice
      - 'stripe.error.RateLimitError: slow down'
      - Net::ReadTimeout
      - "### Error\nThe page was closed"
      - 'page.goto: net::ERR_NAME_NOT_RESOLVED'
      - '<b>Fatal error</b>: out of memory'
      - <p>There has been a critical error on this website.</p>
      - An unexpected error occurred.
      - Error creating the invoice
      - Failed to create the invoice
      - There was a problem saving the invoice
      - 'GraphQL: Could not resolve to an Issue'
      - Erro ao emitir a nota
      - fax is not a valid tool, try one of [mail]
      - "RequestId:7c-1d\nErrorCode:BlobNotFound"
      - 'ORA-00942: table or view does not exist'
      - '14 UNAVAILABLE: no connection'
    counterexamples:
      - Error rate is 2% this week
      - 'Last error: disk full'
      - 'failed: 0, sent: 12'
      - "TypeError: x is null\nEvents: 12"
      - '- Error: disk full'
      - 'Ticket error: disk full'
      - Error handling in Rust

  - id: printed-error
    means: answer
    match:
      - '^\(\d{4}, ["\x27]'
      - '^\{\s*(ok: (0|false)|success: false|error: ["\x27{])'
      - '^\[\s*\{\s*.message.: [^\n]*\s*.locations.:|^\[\s*\{[^}]*"code": ?"(invalid_|too_|unrecognized_)'
    examples:
      - "(1205, 'Lock wait timeout exceeded')"
      - '{ ok: 0, errmsg: no }'
      - '[{"message": "Unknown type", "locations": [{"line": 2}]}]'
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
      - '^\W*(http(/[\d.]+)?( error| status)?|(response )?status( code)?|response|api error|error code)[ :(]+[45]\d\d\b'
      - '^([\w.:-]+ ){1,3}(failed|errored)( with| after| \(|: )'
      - '^(\w+ ){1,3}(returned|responded with) (an error|(http |status )(code )?[45]\d\d\b)|^(client|server) error .[45]\d\d '
      - '(?m)^http request sent, awaiting response\.+ [45]\d\d'
      - '^https?connectionpool\(|^curl: \(\d+\)|^<httperror \d'
      - '^(get|post|put|patch|delete) "?https?://\S+:? ([45]\d\d |dial |oauth2|round trip|context )'
    unless: ['^(\d+|no|the last) ', '^\W*http \d+ (is|means|indicates)\b']
    examples:
      - HTTP 401 Unauthorized
      - 'create_work_order failed after 3 attempts: HTTP 401'
      - The server responded with status 503
      - HTTP request sent, awaiting response... 404 Not Found
      - 'curl: (7) Failed to connect'
      - 'Get "https://api.example.com/a": dial tcp: no such host'
    counterexamples: [HTTP/2 202, 3 builds failed with warnings, HTTP 404 means not found]
  - id: bare-status
    means: answer
    match:
      - '^[45]\d\d\W{1,3}(bad (request|gateway)|unauthori[sz]ed|payment required|forbidden|not found|conflict|gone)'
      - '^[45]\d\d\W{1,3}(method not|unprocessable|too many requests|internal server|service (\w+ )?unavailable)'
      - '^[45]\d\d\W{1,3}((gateway|request) (time|entity)|(client|server|proxy) error|unsupported|precondition)'
      - '^[45]\d\d\W{1,3}((payload|content) too|not (acceptable|implemented)|\{["\x27])'
      - '^[45]\d\d[ -][45]\.\d{1,3}\.\d{1,3} '
      - '^[45]\d\d:? \w+(NotFound|Error|Exception|Denied|Exceeded)\b'
    examples:
      - 403 Forbidden
      - 503 Service Unavailable
      - 504 Gateway Timeout
      - 413 Payload Too Large
      - 451 4.3.0 Temporary server error
      - '404 ResourceNotFound'
    counterexamples: [404 units are in stock]

  - id: error-page
    means: answer
    match:
      - '(?s)^<(!doctype|html|head|\?xml).*<title>\s*(\w+ )?(error )?[45]\d\d\W[^<]*</title>'
      - '(?s)^<(!doctype|html|head).*<title>[^<]*\| [45]\d\d: [^<]*</title>'
      - '(?s)^<(!doctype|html|head).*<title>\s*(error|access denied|forbidden|unauthorized|(page )?not found)\s*<'
      - '(?s)^<(!doctype|html|head).*<title>\s*(service unavailable|bad gateway|(internal server|application) error)\s*<'
      - '(?s)^<(!doctype|html|head).*<title>\s*(just a moment\.|attention required!|site maintenance|whitelabel error)'
      - '^\W*(just a moment\.\.\.|attention required! \| |checking your browser before)'
      - '^\W*((please )?enable javascript and cookies|verify(ing)? you are (a )?human)'
      - '^(<[^>]*>\s*){0,3}<h1>\s*([45]\d\d\W|whitelabel error)'
    unless: ['<article\b']
    examples:
      - <html><head><title>502 Bad Gateway</title></head></html>
      - '<html><title>example.com | 522: Connection timed out</title></html>'
      - <html><title>Access Denied</title></html>
      - <html><title>Service Unavailable</title></html>
      - <html><title>Just a moment...</title></html>
      - Checking your browser before you continue
      - Verify you are human
      - <body><h1>403 Forbidden</h1></body>
    counterexamples:
      - <html><head><title>How to read a 502 Bad Gateway page</title></head></html>
      - <html><title>404 errors explained</title><article>

  - id: error-body
    means: body
    match:
      - '["\x27]\w*(errors?|err|fault|exception)(_?(code|messages?|msg|description))?["\x27]: ?(["\x27]\w|\[\s*[{"\x27]|\{\s*["\x27]|true|[1-9])'
      - '["\x27](ok|success\w*|succeeded|sent|saved|created|updated)["\x27]: ?false'
      - '["\x27](status|code|status_?code)["\x27]: ?["\x27]?([45]\d\d\b|error|fail)'
      - '\{["\x27](message|detail)["\x27]: ?["\x27]'
    examples:
      - "Response: {'errors': [{'message': 'no'}]}"
      - 'Result: {"ok": false}'
      - 'Body: {"statusCode": 401}'
      - "{'detail': 'Not found.'}"
    counterexamples: ['Response: {"ok": true, "errors": [], "error": null}']

  - id: failed-items
    means: tally
    match:
      - '(?m)^[^\w"\x27\n]*(failed|failures|errors|rejected|unsuccessful)( to \w+| \w+s)?\W*: ?\**[1-9]\d*( \w+)?\W*$'
      - '(?m)(^|[,.;(] ?)(failed|failures|errors): ?[1-9]\d*([,.;)]|$)'
      - '(?m)(^|[,.;:(] ?|\b(and|but|with) )[1-9]\d*( of \d+)?( \w+s)? (failed|failures?|could not be \w+)\b( to \w+)?([,.;:)]|$)'
    examples:
      - "Deleted: 0 messages\nFailed to delete: 2 messages"
      - 'Sent: 3, failed: 1.'
      - Imported 8 rows, 2 failed.
    counterexamples: ['Imported 8 rows, 0 failed.', 'Failed: 0', Requeued 2 failed jobs.]

  # To a search, "no task found" is an answer. To `delete_task` it is not.
  - id: nothing-to-act-on
    means: objection
    match: ['^\W*no (\w+ ){0,2}\w*[^s\W] (was )?(found|exists|matches|matching|with|named)\b']
    examples: [No task found with the title Rent]
    counterexamples: [No stale tasks found]

  - id: already-so
    means: confirmation
    match:
      - '\balready (an? )?(subscribed|member|participant|joined|following|muted|pinned|enabled|disabled|marked|up.to.date)\b'
    unless: ['^\W*(error|cannot|could not|failed)']
    examples: [Already subscribed to the newsletter.]
    counterexamples: ['Cannot invite: already a member']

  - id: good-news
    means: confirmation
    match:
      - '^\W*(ok|success\w*|done|sent|saved|created|updated|deleted|added|posted|imported|logged|noted)\b'
      - '^\W*(found \d|recorded|scheduled|booked|queued|closed|resolved|marked|completed|moved|renamed)\b'
      - '^\W*(assigned|tagged|archived|good news|thanks|thank you)\b|^\W*[✅✓✔]'
      - '\b(0|zero) (results|matches|rows|items)\b|\b(find|found) ((in|on) )?any\b'
      - '^\W*no (\w+ ){1,3}(found|match)|^\W*no (results|matches|new|more|pending|upcoming|unread)\b'
      - '^\W*no (changes\W*$|\w+( \w+)? to \w+\W*$)|\b(is|are) now\b'
      - '\bnothing to (do|\w+\W*$)|\bno (\w+ )?(changes?|action|updates?) (is |are |was |were )?(needed|required|necessary)'
      - '\bmeans\b|\bsuccessfully\b|\b(0|no) (failed|errors|failures)\b|\b(failed|errors): ?0\b|\bskipp(ing|ed)\b'
      - '^\W*(\d{4}-\d\d-\d\d|\d\d:\d\d|(?-i:[A-Z][a-z]{2}) +\d+ \d\d:|warn|notice|info\b|debug)'
      - '^\W*(subject:|from:|note\b|re:|#\d+($|[^)\w])|\d{1,2}[:.] [a-z])'
      - '^\W*(ticket|issue|order|job|task|case|incident|alert|build|run|message|comment|review|request) [#\w-]*\d[\w-]* ?[:(–—-]'
      - '^(?-i:E(XPIRED|NABLED|XISTS|XECUTED|NROLLED|SCALATED|LIGIBLE|XPORTED|XPLAIN|NDED))$'
      - '^\W*([^\s:]+ ){0,6}(updated|added|created|saved|sent|set to)(\W*$|[.;,:]\s| \(| (for|to|on|at|in|with|as|from|\d))'
      - '^\W*([^\s:]+ ){0,6}(granted|removed|deleted|queued|accepted)(\W*$|[.;,:]\s| \(| (for|to|on|at|in|with|as|from|\d))'
      - '^\W*(\w+ ){0,6}(changed|raised|increased|enabled|unlocked|locked|disabled|turned|reset|scheduled)(\W*$|[.;,] | (for|to|on|at|in|with|as|\d))'
      - '^\W*(\w+ ){0,6}(booked|cancell?ed|recorded|logged|merged|approved)(\W*$|[.;,] | (for|to|on|at|in|with|as|\d))'
      - '^\W*(\w+ ){0,6}(issued|started|stopped|published|archived)(\W*$|[.;,] | (for|to|on|at|in|with|as|\d))'
      - '^\W*(?-i:[A-Z][a-z]{2,}ed) (\S*\d|(?-i:[A-Z])|the |a |an |"|\x27)'
    unless:
      - '^\W*(failed|denied|refused|rejected|expired \w+|exceeded|unauthori[sz]ed|unsupported|unexpected)\b'
      - '^\W*(unrecogni[sz]ed|malformed|blocked|throttled|aborted|timed|required|reached|missed|expected)\b'
      - '^[^(.;]*\b(not|cannot|already|never|be|n.t) (\w+ )?(\w+ed|sent|set)\b'
      - '\b(is|are) (locked|disabled|archived)|^[^:.]*\b(search|feature|api|tool|service) (has been )?disabled\W*$'
      - '^\W*no (\w+ ){0,2}(connected|linked|valid|configured|api key|token|credentials)\b'
    examples:
      - Imported 429 rows. 0 failed, no errors.
      - Marked as read
      - ✅ Invalid rows dropped
      - Could not find any overdue invoices
      - No issues found matching "chargeback".
      - No drafts to send.
      - Nothing to do.
      - '2027-01-02 09:01 ERROR connection refused'
      - 'Subject: access denied'
      - 'Ticket 88: password is invalid after the reset'
      - EXPIRED
      - The expired card has been removed.
      - Timeout raised to 60 s
      - Missing parcel logged as claim 7
      - Flagged the invalid rows
      - Expiry set to 30 days
      - Invalid draft archived.
    counterexamples:
      - Rejected 3 times
      - Reached the limit
      - Booking could not be saved
      - Memory search disabled.
      - No connected account found

  - id: failure-words
    means: remark
    match:
      - '^\W*(sorry|oops|unable to|cannot|can.?t|could ?n.?t|could not|failed to|something went wrong)\b'
      - '^\W*(invalid|missing|unknown|unsupported|unrecognized|unprocessable|malformed|incorrect|illegal)\b'
      - '^\W*(expired|denied|rejected|refused|forbidden|unauthenticated|no such|too many|insufficient)\b'
      - '^\W*(not (authenticated|connected|logged in)|bad (request|gateway|credentials|token)|duplicate key)\b'
      - '^\W*(internal (server )?error|service (is )?(temporarily )?unavailable|gateway time)'
      - '^(?-i:(E[A-Z_]{5,16}|NOAUTH|WRONGTYPE|WRONGPASS|NOPERM|OOM|ERR|READONLY|LOADING|CLUSTERDOWN))\b'
      - '^(?-i:[A-Z_]*(INVALID|DENIED|NOT_FOUND|EXCEEDED|UNAVAILABLE|UNAUTHORIZED|EXPIRED)[A-Z_]*)\b'
      - '\b(?-i:E(CONN[A-Z]+|NOTFOUND|TIMEDOUT|AI_AGAIN|HOSTUNREACH|NETUNREACH|PIPE))\b|socket hang up|\bfetch failed\b'
      - '\b(access|request|connection) (is |was )?(reset|closed|rejected)\b|\btimed out\b|\bdeadline exceeded'
      - '\b(rate|usage|daily|monthly|plan|request) (has been |was |is )?(exceeded|reached|exhausted)'
      - '\b(limit|quota|maximum|allowance)\b.*\b(exceeded|reached|exhausted)\b|\brate.?limited\b|\bslow down\b'
      - '\b(exceeded|reached) (your|the) [\w ]*(limit|quota)|\bexceeded (the )?(max|time)|\bexceeded (its|a) \w'
      - '\bused (up|all)\b.*\b(plan|quota|credits)'
      - '\b(token|key|credentials?|session|grant|signature|password|login|jwt)\b[\w ]*\b(invalid|expired|revoked|missing)\b'
      - '\b(token|key|credentials?|password|jwt)\b[\w ]*\b(incorrect|wrong|malformed|not set)\b|\binvalid_(grant|auth|token)'
      - '\b(authentication|authorization|validation|login|request|operation|query|upload|insert|update|connection) (has )?(failed|required|error)\b'
      - '\b(cannot|could not|can.t) be (found|\w+ed)\b|\b(does ?n.?t|does not) exist\b|\bcould not find\b|\bnot found\b'
      - '\b(do|does) ?n.?t have (the |sufficient )?(permission|access)|\black(s|ing) [\w ]*(permission|scope)'
      - '\bnot (authori[sz]ed|allowed|permitted|configured|accessible)\b|\bnot been (set up|configured|enabled)'
      - '\b(is|are) (required|invalid|missing)\b|\bnot (a )?valid\b|\bviolates [\w -]*constraint|\bsyntax error\b|\berror in your sql'
      - '^[^:]*\w (was |were |is )?not (provided|specified|supplied|given)\W*$|^\W*no [\w ]+ (provided|specified|given)\b'
      - '\bmust (be|include|provide|specify) (set|provided|specified|between|an?|at (least|most)|one of|greater|less|in the|either|valid)\b'
      - '^\W*please (provide|specify|supply|choose)\b|\b(is|are) incorrect\W*$'
      - '\bplease (add|set|configure|provide|connect) [\w ]*(key|token|credentials|account)'
      - '\b(insert|update|delete|upsert) returned no rows?\b|^no query results'
      - '\bno [\w ]+ (is )?(connected|configured|set up)\b|\bno (connected|linked) (account|integration)'
      - '\bno [\w ]*(account|key|token|credentials?) (is |has been |was )?(linked|set|provided|found)'
      - '\b(currently|temporarily) unavailable\b|\b(down for|under) maintenance\b|\b(try again|try|retry) later\b|\btry again in\b'
      - '^\W*[❌✗✖🚫]|^(\w+ ){1,2}error\.?$|^erro?r? [45]\d\d\W*$|\berror (during|while)\b'
      - '\bnot responding|\bno healthy upstream|\b(connect|connection|upstream|internal|server|service) error\b'
      - '^[45]\d\d(: [a-z]|\b.*\b(too many|error|missing|invalid|expired|required|limit|try again))|\((http )?[45]\d\d\)\.?$'
      - '\b(denied|refused|throttled|unsuccessful|unreachable|unauthori[sz]ed|time-?out|gave up|no route to|deadlock\w*)\b'
      - '\bno such (host|column|table)|\binsufficient (access|rights|privileges|permissions?|credits?|scopes?)\b'
      - '\b(failed|unable) to \w|\b(could|did) ?n.?t (be )?(connect|respond|answer|reach|load|save|send|create|complete)|\bnothing was \w'
      - '\bmust be (authenticated|logged in|signed in)|\b(sign|log) in again|\b(not|n.t) (contain|include|have) [\w ]*scopes?'
      - '\b(?-i:[A-Z]+_[A-Z_]+) is (not set|undefined|empty|missing)'
      - '^[^:.]*\b(search|feature|api|tool|service) (is |has been )?disabled\b|\bdisabled by (your|the|an) |\bis not enabled for\b|^\S+ is not installed\b'
      - '\b(operation|action|call|execution) (was |is )?(blocked|aborted|cancell?ed before)'
      - '^(falha|erro|error|fallo) (ao|al|de)\b|^\W*(no se pudo|no autorizado|não foi possível|não autorizado)'
      - '\b(introuvable|no encontrad[oa]|não encontrad[oa]|nicht gefunden|keine berechtigung)\b'
      - '^(\S+ ){1,2}(rejected|abgelehnt|refusée?|rechazad[oa]|recusad[oa]|rejeitad[oa])[:.]'
      - '\b(servi[cç]i?[oe]|sistema|dienst) (\S+ )?(no disponible|indispon|nicht verfügbar)'
      - 'zeitüberschreitung|fehlgeschlagen|erreur interne|erro?r? interno|délai d.attente'
      - '^\W*(impossible de|accès refusé|zugriff verweigert|ungültig)'
      - '错误|繁忙|不允许|不存在|无法|异常|超时|失败|无权|权限不足|権限がありません|見つかりません|できません|タイムアウト|失敗'
    examples:
      - Sorry, that is not possible
      - Invalid date
      - Too many recipients
      - Not logged in
      - Service Unavailable
      - WRONGTYPE Operation against a key
      - PERMISSION_DENIED
      - connect ECONNREFUSED
      - The call timed out
      - Rate exceeded
      - Your limit of 5 has been reached
      - You have exceeded the maximum
      - You used up your credits
      - The access token is invalid
      - The password is incorrect
      - Authentication failed
      - Customer not found.
      - You don't have permission
      - The mailer is not configured
      - SHOP_TOKEN environment variable is required
      - End date not provided.
      - Status must be one of open, closed
      - Please provide a title
      - To go on, please connect your account
      - insert returned no row
      - No calendar connected
      - No API key found
      - Busy, try again later
      - Database error
      - The device is not responding
      - '429: too many'
      - The host is unreachable
      - 'no such table: units'
      - We were unable to save it
      - Please sign in again
      - SHOP_URL is not set
      - Memory search disabled.
      - The operation was blocked
      - No se pudo guardar
      - Client introuvable
      - Pago rechazado.
      - Servicio no disponible
      - Anmeldung fehlgeschlagen
      - Zugriff verweigert
      - 请求失败
    counterexamples: [Transfer complete, 'Phone: not provided']

  # An action's short answer either confirms it or says why not. The rules for reasons count too.
  - id: plain-refusal
    means: objection
    match:
      - '^[^.:;,(]*(\b(not|cannot|never)|n[\x27’]t)\b'
      - '^\W*(no|nothing|none|only|wrong)\b'
      - '^[^.:;,(]*\b(can only|only \w+s|(needs?|has|have) to be|too \w+|failed)\b'
    unless:
      - '\b(do not disturb|no longer|no.shows?|will not|won.t|no content|no output|not.started)\b'
      - '^[^.:;,(]* and [^.:;,(]*not\b'
    examples: [The guest is not on the list, No seats left, Drafts can only be sent once]
    counterexamples: [Do not disturb is on, The offer is final and does not renew]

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
      - '(?m)^(?:[\w./-]*/)?(?:ba|z|da|a)?sh: (?:-c: )?(?:line )?(?:\d+: )?([^\s:]+): (?:(?:command )?not found|permission denied|.*no such file)'
      - '(?m)^zsh:(?:\d+:)? (?:command not found|no such file or directory): (\S+)'
      - '(?m)^([\w.+-]+): command not found'
      - '(?m)^(?:/\w+/bin/)?([a-z][\w.-]*): .*(?:no such file or directory|(?:is|not) a directory|no space left on device)'
      - '(?m)^(?:/\w+/bin/)?([a-z][\w.-]*): .*(?:(?:unrecognized|invalid|illegal|unknown) option|unrecognized: -)'
      - '(?m)^(ssh|scp|rsync)(?: error)?: '
      - '(?m)^(cat|cp|mv|rm|mkdir|touch|tee|sed|chmod|chown|ln|tar): .*(?:permission denied|not permitted|read-only file)'
      - '(?m)^(curl): \(\d+\) '
      - '(?m)^(jq): (?:parse )?error'
    examples:
      - 'sh: 1: lsof: not found'
      - 'zsh:1: command not found: lsof'
      - 'lsof: command not found'
      - 'grep: a.ts: No such file or directory'
      - 'ls: invalid option -- z'
      - 'ssh: connect to host a port 22: Connection refused'
      - 'rm: cannot remove a: Permission denied'
      - 'curl: (6) Could not resolve host'
      - 'jq: error: syntax error'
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
      - '(?m)^\d+:\d+: (execution|syntax) error: '
    examples:
      - 'Traceback (most recent call last):'
      - 'TypeError: x is not a function'
      - 'panic: nil map'
      - "a.rb:3:in 'main': undefined method (NoMethodError)"
      - 'bash: line 2: syntax error near unexpected token'
      - Command timed out after 60 seconds.
      - '0:12: execution error: Not authorized to send Apple events to Notes. (-1743)'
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
      - '(?m)^[a-z][\w-]*( [a-z]+)?: (invalid|unknown|unrecognized) (\w+ ){1,2}["\x27]'
    unless: ['(?m)^\w*(error|err): (none|null|0|false)$']
    examples:
      - 'fatal: not a git repository'
      - "src/a.ts(8,22): error TS2307: Cannot find module './b.js'"
      - npm error code E404
      - 'make: *** [build] Error 2'
      - BUILD FAILED in 2s
      - Found 2 errors in 1 file
      - "# shop/api\napi.go:4:2: undefined: x"
      - Failed to start nginx.service
      - An error occurred (AccessDenied) when calling the PutObject operation
      - ' ! [rejected] main -> main'
      - "shop orders: unknown flag '--all'"
    counterexamples: ['Found 0 errors', 'warning: unused variable', '12:  raise error: no', 'error: none']

  # What a script of the agent's own prints when it catches an error, and then exits with 0.
  - id: caught-error
    means: output
    match:
      - '\n\W{0,4}(error \w+ing|failed to|could not|unable to) [^\n]*$'
      - '(?m)^[\w ]*\b(status( code)?|http( error)?|response)\b:? [45]\d\d$'
    examples: ["Found the team\nFailed to create the label", "Sending\nResponse status: 400"]
    counterexamples: ["Failed to connect, retrying\nSent", 'Status code: 200']

  - id: failed-tests
    means: output
    match:
      - '(?m)^[=\s]*(\d+ \w+, )*[1-9]\d* (failed|errors?)(, \d+ \w+)* in [\d.]+ ?s'
      - '(?m)^\s*(tests?|test files|test suites):?\s+[1-9]\d* failed'
      - '(?m)^(?-i:FAILED( \(|\s+\S+::)|FAIL\s+\S|--- FAIL: |FAILURES!|test result: FAILED)'
      - '(?m)^\s*([1-9]\d* failing$|[#ℹ] fail [1-9]|\d+ (examples?|tests?|runs, \d+ assertions), [1-9]\d* failures?)'
      - '(?m)^(\[error\] )?tests run: \d+, failures: [1-9]'
    examples:
      - '=== 1 failed, 45 passed in 2.06s ==='
      - 'Tests:  2 failed, 8 passed'
      - '--- FAIL: TestTotal (0.00s)'
      - 12 examples, 1 failure
      - 'Tests run: 9, Failures: 1, Errors: 0'
    counterexamples: ['=== 45 passed in 2.06s ===', 'Tests:  0 failed']

  - id: http-status
    means: status
    match:
      - '(?:\bhttp(?:/[\d.]+)?|\bstatus(?:.?code)?|\b(?:error|response).?code|\b(?:http|api) ?error)\W{1,4}([45]\d\d)\b'
      - '(?:\breturned(?: error)?|\bresponded with|\bupstream|\bcode"|\bfailed with|\bapi (?:request )?failed)\W{1,4}([45]\d\d)\b'
      - '(?:failed|error|exception)!? ?[(\[]([45]\d\d)[)\]:,]'
      - '\b([45]\d\d)\W{1,3}(?:bad (?:request|gateway)|unauthori[sz]ed|payment required|forbidden|not found|conflict)'
      - '\b([45]\d\d)\W{1,3}(?:unprocessable|too many|internal server|service (?:\w+ )?unavailable|gateway time|(?:client|server) error)'
      - '^(?:\w*err(?:or?|eur):? |fehler:? )?([45]\d\d)(?:$|[ :\n]+[^\d\s])'
      - '(?m)(?:error|failed)[^\n:]*:(?: \w+ https?://\S+)? ([45]\d\d)(?:$|:| - | [{\[(]| (?-i:[A-Z]))'
      - '\(([45]\d\d)\)\.?$'
      - '<title>[^\d<]*\b([45]\d\d)\b'
    examples:
      - 'HTTP 401: invalid_api_key'
      - The API responded with 503
      - Web fetch failed (403)
      - 'It said: 404 Not Found'
      - 429 Too Many Requests
      - 'Error saving the order: 422 - no lines'
      - <title>Error 502</title>
    counterexamples: ['Error: total price is 405, but paid 305', 'No unit 401']

  - id: guesses
    means: advice
    match:
      - '^\W*(please |then )?(make sure|ensure|check|double.check|verify|confirm|consider|contact|visit|see|try|use)\b'
      - '^\W*(if |hint|tip|suggest|did you mean|for (more|help|further)|troubleshoot|possible (cause|reason))'
      - '^\W*(usage:|note: run|location:|for usage|run .*--help)'
      - '^\W*(this|it|that|you|the \w+) (\w+ )?(may|might|could|usually|often|likely|typically)\b|^\W*likely\b'
    examples:
      - Make sure that the token is valid.
      - If this persists, write to us.
      - 'Usage: shop [OPTIONS]'
      - This may be a lack of permissions.
    counterexamples: [The token is not valid.]
