# The errors of OpenClaw itself, of model providers and of MCP's transport. They are tried before
# reasons.yaml, which explains the keys, since their wording would mislead its general rules.
results:
  # The message has arrived. Only the sender's wait for an answer is over.
  - id: reply-wait-ran-out
    tool: [sessions_send, '*__sessions_send']
    match: ['^\{[^{]*"status": ?"timeout"']
    failed: false
    examples: ['{"runId": "r1", "status": "timeout", "sessionKey": "agent:books:main"}']
    counterexamples: ['{"runId": "r1", "status": "error", "error": "gateway timeout after 10000ms"}']

  - id: lost-result
    reason: outcome_unknown
    match: ['^\[openclaw\] missing tool result', 'inserted synthetic error result']
    examples:
      - '[openclaw] missing tool result in session history; inserted synthetic error result'

  - id: edit-mismatch
    reason: edit_mismatch
    match:
      - 'could not find (the exact text|exact match for edit|edits\[)'
      - '\bfound \d+ (occurrences|matches) of (the|edits)|\btext matches \d+ times'
      - '^\W*(tool_use_error>|error: )?no changes (made to|to make)'
      - '\b(string to replace|old.?(text|string)|search content) (was )?(not found|must match)'
      - 'failed to find (expected lines|context)|patch does not apply|hunk #?\d+ failed'
      - 'file has been modified since|no replacement was performed|\] and edits\[\d+\] overlap'
    examples:
      - Could not find the exact text in a.py.
      - Found 3 occurrences of the text in a.py.
      - No changes made to a.py.
      - String to replace not found in file.
      - 'apply_patch verification failed: Failed to find expected lines in a.py'
      - File has been modified since read.

  - id: builtin-switched-off
    reason: not_configured
    match: ['^tool (web_search|web_fetch|browser|message|memory_search) not found']
    examples: [Tool web_search not found]

  # Guards
  - id: declined-by-person
    reason: blocked
    match: ['\buser.denied\b|user doesn.t want to proceed|\b(rejected|declined|denied) by (the )?user']
    examples: ['Exec denied (gateway id=7c, user-denied): rm -r build']
  - id: approval-awaited
    reason: blocked
    match: ['^approval required\b|\bapproval-pending\b']
    examples: ['Approval required (id 7c1d, full 7c1d2a90).']
  - id: exec-policy
    reason: blocked
    match:
      - '\bexec denied|\bsystem.run.(denied|disabled)|\ballowlist miss'
      - '\bexec approval (is )?(required|denied|unavailable)|\bapproval.(unavailable|timeout)'
    examples: ['exec denied: allowlist miss', 'Exec approval is required, but no client can give it.']
  - id: tool-policy
    reason: blocked
    match:
      - '\belevated is not (available|allowed)|\bexec host not allowed|\bnode command not allowed'
      - 'blocked by (sandbox tool policy|session policy|gateway\.nodes)'
      - '\bagent.to.agent \w+ (is disabled|denied)|\bcross.context messaging denied'
      - '\bagent ?id is not allowed|\brestart is disabled'
    examples:
      - elevated is not available right now.
      - Tool "exec" blocked by sandbox tool policy (mode=all).
      - Agent-to-agent messaging is disabled.
      - agentId is not allowed for sessions_spawn
  - id: session-visibility
    reason: forbidden
    match: ['\bsession \w+ visibility is restricted']
    examples: [Session send visibility is restricted to the current session tree.]
  - id: loop-guard
    reason: blocked
    match: ['session execution blocked|reached max active children|spawn is not allowed at this depth']
    examples: ['CRITICAL: Called process 20 times. Session execution blocked to prevent runaway loops.']
  - id: sandbox-missing
    reason: missing_dependency
    match: ['sandbox mode requires (docker|podman)|sandbox image not found|sandbox runtime is unavailable']
    examples: ['Sandbox mode requires Docker, but the Docker daemon is not available.']

  # The gateway, and what hangs on it
  - id: pairing-required
    reason: unauthorized
    match: ['\bpairing.required|\bscope upgrade pending']
    examples: ['gateway closed (1008): pairing required']
  - id: gateway-token
    reason: unauthorized
    match: ['\b(gateway|device) (token|password) (mismatch|missing)|\(1008\): (unauthori|device)']
    examples: ['gateway closed (1008): unauthorized: gateway token mismatch']
  - id: gateway-slow
    reason: timeout
    match: ['\bgateway timeout after \d+ ?ms']
    examples: [gateway timeout after 60000ms]
  - id: gateway-closed
    reason: network
    match: ['\bgateway (closed \(|not connected|connect failed)']
    examples: ['gateway closed (1006 abnormal closure): no close reason']
  - id: browser-unreachable
    reason: network
    match:
      - 'can.t reach the \w+ browser control'
      - 'failed to start chrome cdp|\bno tab is connected|remote cdp .* not reachable'
    unless: ['\btimed out']
    examples: [Can't reach the OpenClaw browser control service., Failed to start Chrome CDP on port 18800]
    counterexamples: [Can't reach the OpenClaw browser control service (timed out after 20000ms).]
  - id: node-offline
    reason: network
    match: ['\bnode (is )?(not connected|disconnected)|\brequires a paired node']
    examples: [node not connected]
  - id: channel-unlinked
    reason: network
    match:
      - '\bno active [\w ]{1,30} listener'
      - '\b(whatsapp|signal)\b[\w ]{0,20} (not linked|logged out|not connected)'
    examples: ['No active WhatsApp Web listener (account: default).', WhatsApp session logged out]
  - id: channel-missing
    reason: not_configured
    match:
      - '\bchannel is unavailable|outbound not configured|\bno configured channels'
      - '\bbot token (is )?(missing|required)|\bunknown channel: (telegram|whatsapp|slack|discord|signal)'
    examples: ['Channel is unavailable: telegram', Telegram bot token missing.]

  # MCP
  - id: mcp-session-lost
    reason: network
    match:
      - '(?s)(posting to endpoint|-3\d{4}\b).*\b(session (not found|expired|terminated)|session id)'
      - '\bno valid session id|\bmcp.session.id|\bno transport found for session|\bserver not initiali[sz]ed'
    unless: ['\b(log|sign) ?in\b|\binvalid_session_id|\btoken\b']
    examples:
      - 'Error POSTing to endpoint: {"error":{"code":-32001,"message":"Session not found"}}'
      - 'Bad Request: No valid session ID provided'
    counterexamples: ['MCP error -32603: Session expired, please log in again']
  - id: mcp-server-gone
    reason: network
    match:
      - '-32000: connection closed|\btransport (is )?closed'
      - '\b(mcp|stdio) server\b.{0,60}\b(not connected|disconnected|exited|failed to start)'
    examples: ['MCP error -32000: Connection closed', 'bundle-mcp server "crm" is not connected']
  - id: mcp-bad-output
    reason: server_error
    match: ['\boutput (schema|validation error)|\binvalid tools/call result']
    examples: ['MCP error -32602: Tool a has an output schema but no structured content was provided']

  # Model providers
  - id: context-overflow
    reason: invalid_input
    of: model
    match:
      - '\bcontext (overflow|length|window|size|limit)|\brequest too large|\bprompt token count'
      - '\b(prompt|input) (is )?too (long|large)|\binput token count|\bexceeded model token limit'
    unless: ['\b(tpm|per min)']
    examples:
      - 'Context overflow: prompt too large for the model.'
      - '400 prompt is too long: 211034 tokens > 200000 maximum'
    counterexamples: ['429 Request too large for this model on tokens per min (TPM)']
  - id: broken-history
    reason: invalid_input
    of: model
    match:
      - '\b(messages|input|contents)[.\[]\d+.*\b(tool.(use|result|call)|thinking|non-empty|image)'
      - '\btool.(use|call).ids?\b|\bno tool (call|output) found|\bthought.signature'
      - '\bsignature\W+in\W+thinking|without its required \W?(following|reasoning)|\bencrypted content'
      - '\broles must alternate|\bordering conflict|\bincorrect role|\bmust (end with a user|be a response to)'
      - 'function (call|response) turn|\breplay state is invalid|\bsession transcript entry'
    examples:
      - '400 messages.8.content.1: unexpected `tool_use_id` found in `tool_result` blocks'
      - 400 Invalid `signature` in `thinking` block
      - Message ordering conflict - please try again.
      - Session history or replay state is invalid.
  - id: session-locked
    reason: timeout
    match: ['\bsession file locked']
    examples: ['session file locked (timeout 10000ms): pid=68']
  - id: unknown-model
    reason: not_found
    of: model
    match:
      - '\b(unknown|unsupported|invalid) model\b|\bnot a valid model|\bno endpoints found for'
      - '\bmodels?\b.{0,60}\b(not found|not exist|is not supported|decommissioned|deprecated|no longer)'
    unless: ['\b(parameter|value)\b']
    examples: ['Unknown model: acme/large-2', The model `large-1` has been decommissioned]
    counterexamples: ['400 Unsupported parameter: for this model, temperature is not supported']
  - id: model-without-tools
    reason: invalid_input
    of: model
    match: ['\bnot support (tools|tool use|function call)|that supports? tool use|enable-auto-tool-choice']
    examples: ['400 registry.ollama.ai/library/tiny does not support tools']
  - id: provider-billing
    reason: quota_exhausted
    of: model
    match:
      - '\bbilling\b|\bextra usage|\bout of budget|\bbudget (has been )?exceeded|\bkey limit exceeded'
      - '\b(requires|available) (more )?credits|\byou.ve hit your (\w+ )?limit|\bsubscription.limit'
    unless: ['\brate limit (reached|exceeded)|\bper (minute|min)\b|auth/billing']
    examples: ['Provider acme is in cooldown (billing)', 402 This request requires more credits]
    counterexamples: ['429 Rate limit reached on requests per min. Add a payment method under billing.']
  - id: provider-cooldown
    reason: rate_limited
    of: model
    match: ['\bin cooldown\b']
    unless: ['\(auth']
    examples: [Provider acme is in cooldown (all profiles unavailable)]
    counterexamples: [Provider acme is in cooldown (auth)]
  - id: provider-auth
    reason: unauthorized
    of: model
    match: ['\(auth(.permanent)?\)|\bhas auth issue|\bcredential is only authorized']
    unless: ['\bno api key']
    examples: [Provider acme is in cooldown (auth)]
    counterexamples: ['No API key found for provider "acme". (auth)']
  - id: provider-region
    reason: forbidden
    of: model
    match: ['\b(location|region|territory) (is )?not supported|\bnot available in your (region|country)']
    examples: [400 User location is not supported for the API use.]
  - id: content-refused
    reason: blocked
    of: model
    match: ['\bcontent.(filter|policy|management|moderation)|stop reason: (sensitive|refusal)|\busage polic']
    examples: ['Unhandled stop reason: sensitive']
  - id: empty-reply
    reason: server_error
    of: model
    match: ['\bempty (reply|response|turn)|\bincomplete turn|without sending (any )?chunks']
    examples: [The model returned an empty reply.]

  # A login that has run out needs a person at a browser, where a key only needs replacing.
  - id: login-expired
    reason: unauthorized
    match:
      - '\binvalid.(grant|rapt)\b|\bauthori[sz]ation code (already used|expired)|\btoken has been expired or revoked'
      - '\b(token refresh|refresh\w* (\w+ ){0,2}token)\b.{0,40}\b(failed|expired|revoked|invalid|reused|used)'
      - '\b(failed to|could not|unable to) refresh (\w+ ){0,2}(token|credentials)'
      - '\boauth2?\b.{0,30}\b(expired|revoked)|\bexpired oauth|\b(requires|needs) (\w+ )?oauth'
      - '\bre-?(auth|authenticat\w+|authori[sz]\w+)\b|\b(log|sign)(ging|ing)? ?in again|\brun /login'
      - '\b(authentication|authori[sz]ation) needed|\bauthori[sz]ation required for|\bsso (session|token)'
    unless: ['\b(insufficient|missing) (\w+ )?scopes?']
    examples:
      - 'oauth2: "invalid_grant" "Token has been expired or revoked."'
      - OAuth token refresh failed for acme
      - Could not refresh access token
      - MCP server "crm" has expired OAuth credentials.
      - Your session has ended. Please sign in again.
      - Authorization required for tracker.
    counterexamples: ['Insufficient scope: re-authorize with write access']
