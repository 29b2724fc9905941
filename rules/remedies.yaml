# Variants of a reason that have a cure of their own. The first that fits is used, and it fits when
# all that it names does: the `reason`, what the call went to (`of`), a `rule` of reasons*.yaml that
# fits the error, a pattern, a shell command's `program`. What it leaves out comes from the reason.
# Steps are as in runbooks.yaml. {name} is the server or provider inside a command, and {program}
# is what a shell command ran. The commands are those of OpenClaw 2026.9.6.
remedies:
  # OpenClaw's guards
  - id: approval_pending
    reason: blocked
    rule: approval-awaited
    title: waiting for approval
    severity: warning
    fault: operator
    steps:
      - Answer the exec approval with `openclaw approvals resolve ID allow-once`; the command has not run.
      - List what waits with `openclaw approvals pending`. Nobody answers for a scheduled job, so allow its program with `openclaw approvals allowlist add PATH`.
      - &again Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.
    examples: ['Approval required (id 7c1d, full 7c1d2a90).']
  - id: exec_denied
    reason: blocked
    rule: exec-policy
    title: blocked by exec approval
    severity: warning
    fault: operator
    steps:
      - If the command is meant to run, give it exec approval with `openclaw approvals allowlist add PATH`.
      - See the policy in force with `openclaw exec-policy show`; an upgrade may have tightened it.
      - *again
    examples: ['exec denied: Cron runs cannot wait for interactive exec approval.']
    counterexamples: ['Exec denied (gateway id=7c, user-denied): rm -r build']
    unless: ['user-denied']
  - id: tool_policy
    reason: [blocked, forbidden]
    rule: [tool-policy, session-visibility]
    title: blocked by OpenClaw's policy
    severity: warning
    fault: operator
    steps:
      - If it is meant to work, allow it with `openclaw config set` and the key that the error names.
      - See what {agent} may use with `openclaw sandbox explain` and `openclaw config get tools`.
      - *again
    examples: [Agent-to-agent messaging is disabled. Set tools.agentToAgent.enabled=true]
  - id: tool_hidden
    reason: [unknown_tool, not_configured]
    match:
      - '\btool (?-i:exec|process|read|write|edit|cron|browser|message|web_fetch|memory_search|sessions_\w+) not found'
    title: tool not offered to the agent
    severity: warning
    fault: operator
    steps:
      - Add {tool} to `tools.alsoAllow`, or choose a wider `tools.profile`; an upgrade may have narrowed it.
      - See what {agent} may use with `openclaw config get tools` and `openclaw sandbox explain`.
      - *again
    examples: [Tool exec not found]
    counterexamples: [Tool Exec not found]
  - id: loop_guard
    reason: blocked
    rule: loop-guard
    title: stopped as a runaway
    steps:
      - Send /stop in that chat, and tell {agent} in its prompt when to give up or wait.
      - Read the calls to {tool} that came before with `logwatch calls --since 1h`.
      - Check in `logwatch calls --failed --since 5m` that the repeats have ended.
    examples: [Session execution blocked to prevent runaway loops.]
  - id: sandbox_down
    reason: missing_dependency
    rule: sandbox-missing
    title: sandbox cannot start
    severity: critical
    fault: operator
    steps:
      - Start Docker or Podman for the gateway's user, or build the image that the error names.
      - Look at `openclaw sandbox explain`, and replace old containers with `openclaw sandbox recreate --all`.
      - *again
    examples: ['Sandbox image not found: openclaw-sandbox']

  # The gateway, and what hangs on it
  - id: pairing
    reason: unauthorized
    rule: pairing-required
    title: device not paired
    steps:
      - Find the request with `openclaw devices list`, and accept it with `openclaw devices approve ID`.
      - The gateway refuses {tool} until the device, or the wider scope that it asks for, is approved.
      - *again
    examples: ['gateway closed (1008): pairing required']
  - id: gateway_token
    reason: unauthorized
    rule: gateway-token
    title: gateway token refused
    steps:
      - Give the service and the config the same gateway token, then run `openclaw gateway restart`.
      - Compare them with `openclaw doctor`. A stale device token needs `openclaw devices rotate`.
      - *again
    examples: ['gateway closed (1008): unauthorized: device token mismatch']
  - id: gateway_down
    reason: [network, timeout]
    rule: [gateway-closed, gateway-slow]
    title: gateway does not answer
    steps:
      - Run `openclaw gateway status`, and `openclaw gateway restart` if it does not answer.
      - Look for a crash or a busy gateway in `openclaw logs`, and compare its port with that in the error.
      - See {tool} succeed in `logwatch calls --since 5m`. A late action may have happened, so check before repeating it.
    examples: ['gateway closed (1006): no close reason', gateway timeout after 60000ms]
  - id: session_locked
    reason: timeout
    rule: session-locked
    title: session file locked
    steps:
      - Release the lock with `openclaw gateway restart`; the provider is not at fault.
      - Look for a second gateway or a stuck run under the process id in the error, and run `openclaw doctor`.
      - &ask Send {agent} a message, and see no failure in `logwatch calls --failed --since 5m`.
    examples: ['session file locked (timeout 10000ms): pid=68']
  - id: browser_down
    reason: [network, timeout, missing_dependency]
    match: ['browser control service|chrome cdp|remote cdp|no tab is connected|no supported browser']
    title: browser cannot be reached
    severity: warning
    fault: service
    steps:
      - Start it with `openclaw browser start`; if that hangs, run `openclaw gateway restart`.
      - See what is lacking, such as Chrome itself or an attached tab, with `openclaw browser doctor`.
      - *again
    examples: [Can't reach the OpenClaw browser control service (timed out after 20000ms).]
  - id: node_offline
    reason: network
    rule: node-offline
    title: node not connected
    steps:
      - Wake the device and start its OpenClaw app or node service.
      - See which nodes are connected with `openclaw nodes status`.
      - *again
    examples: [node not connected]
  - id: search_not_set_up
    reason: [not_configured, unauthorized]
    tool: web_search
    title: web search has no working key
    steps:
      - Choose a search provider and enter its key with `openclaw configure --section web`.
      - A key in your shell does not reach the gateway's service; the error names the one that {tool} lacks.
      - *again
    examples: [web_search is disabled or no provider is available.]
  - id: memory_search_down
    reason: [not_configured, unauthorized, quota_exhausted, network]
    tool: memory_search
    title: memory search is down
    steps:
      - Mend the key, credit or address of the embedding provider that `openclaw memory status --deep` names.
      - It is set apart from the chat model. After changing it, run `openclaw memory index --force`.
      - *again
    examples: ['openai embeddings failed: 429 You exceeded your current quota']

  # Channels
  - id: channel_unlinked
    reason: [network, unauthorized]
    rule: channel-unlinked
    title: channel not linked
    severity: critical
    fault: operator
    steps:
      - Link the channel again with `openclaw channels login --channel CHANNEL`, then restart the gateway.
      - See whether it is linked and listening with `openclaw channels status --probe`.
      - &send Have {agent} send a message, and see it succeed in `logwatch calls --since 5m`.
    examples: ['No active WhatsApp Web listener (account: default).']
  - id: channel_not_set_up
    reason: not_configured
    rule: channel-missing
    title: channel not set up
    steps:
      - Add or enable the channel with `openclaw channels add`, then run `openclaw gateway restart`.
      - Compare the channel that {agent} named with `openclaw channels list`.
      - *send
    examples: ['Channel is unavailable: telegram']
  - id: channel_token
    reason: unauthorized
    of: channel
    title: bot token refused
    steps:
      - Issue a new bot token, and store it with `openclaw channels add --channel CHANNEL`.
      - See which account is refused with `openclaw channels status --probe`.
      - *send
    examples: ["Call to 'sendMessage' failed! (401: Unauthorized)"]
  - id: channel_access
    reason: forbidden
    of: channel
    title: bot may not write there
    steps:
      - Add the bot to that chat or give it the missing scope; a person who blocked it must unblock it.
      - See what it may do there with `openclaw channels capabilities --channel CHANNEL --target TARGET`.
      - *send
    examples: ['403: Forbidden: bot was kicked from the group chat']
  - id: channel_target
    reason: not_found
    of: channel
    title: no such chat
    steps:
      - Give {agent} or its job the chat's id, not its name; the person must have written to the bot once.
      - Look the id up with `openclaw channels resolve --channel CHANNEL NAME`.
      - *send
    examples: ['Telegram send failed: chat not found']
  - id: channel_address
    reason: invalid_input
    of: channel
    match: ['\brequires (a )?target|\bchannel is required|\bunsupported channel']
    title: message has no address
    steps:
      - Name the channel and the chat's id in the job or prompt; a scheduled run has no chat to answer in.
      - See the names of the channels with `openclaw channels list`, and the jobs with `openclaw cron list`.
      - *send
    examples: [Action send requires a target.]

  # Model providers
  - id: model_too_small
    reason: invalid_input
    of: model
    match: ['context window too small']
    title: model's context is too small
    severity: critical
    fault: operator
    steps:
      - Raise the model's `contextWindow` under `models.providers.{name}` and in its server, or use another.
      - See the size that OpenClaw assumes with `openclaw models list`.
      - *ask
    examples: [Model context window too small (4096 tokens).]
  - id: context_overflow
    reason: invalid_input
    of: model
    rule: context-overflow
    title: context overflow
    severity: warning
    fault: service  # OpenClaw compacts and tries again, so one of these needs nobody
    steps:
      - Send /compact in that chat, or /new to start afresh; the session is too large for the model.
      - Find it with `openclaw sessions`. If it recurs, have tools return less, or use a larger model.
      - *ask
    examples: ['Context overflow: prompt too large for the model.']
  - id: broken_history
    reason: invalid_input
    of: model
    rule: broken-history
    title: session history is broken
    severity: warning
    fault: operator
    steps:
      - Reset that session by sending /new in its chat; the key and the provider are not at fault.
      - Every request repeats the entry that {server} rejects. `logwatch show` names the session.
      - *ask
    examples: ['400 messages.8.content.1: unexpected `tool_use_id` found in `tool_result` blocks']
  - id: model_without_tools
    reason: invalid_input
    of: model
    rule: model-without-tools
    title: model cannot call tools
    severity: critical
    fault: operator
    steps:
      - Choose a model that can call tools with `openclaw models set MODEL`, or turn that on in its server.
      - See the model and fallbacks of {agent} with `openclaw models status`.
      - *ask
    examples: [404 No endpoints found that support tool use]
  - id: model_rejects_request
    reason: invalid_input
    of: model
    title: provider rejects the request
    severity: warning
    fault: service
    steps:
      - If one chat fails, send /new there; if all do, undo the last change of model, thinking level or tools.
      - Read which parameter or tool schema {server} rejects in `openclaw logs`.
      - *ask
    examples: ['400 Invalid schema for function create_task']
  - id: model_login
    reason: unauthorized
    of: model
    rule: login-expired
    title: provider login expired
    steps:
      - Sign in again with `openclaw models auth login --provider {name}`.
      - See which profile has expired with `openclaw models status`. Two hosts that share a login sign each other out.
      - *ask
    examples: [OAuth token refresh failed for acme]
  - id: model_key
    reason: [unauthorized, not_configured]
    of: model
    title: provider key missing or refused
    steps:
      - Store a working key with `openclaw models auth paste-api-key --provider {name}`.
      - See which key or login {agent} uses with `openclaw models status`; each agent can have its own.
      - *ask
    examples: [401 invalid x-api-key, No API key found for provider "acme".]
  - id: model_billing
    reason: quota_exhausted
    of: model
    title: provider credit or plan used up
    steps:
      - Top up the credit or raise the plan at {server}, or switch with `openclaw models set MODEL`.
      - OpenClaw rests the key for a while even after you pay; `openclaw models status` shows how long.
      - *ask
    examples: [400 Your credit balance is too low to access the API.]
  - id: model_access
    reason: forbidden
    of: model
    title: provider denies access
    steps:
      - Enable the model for your account at {server}, or choose another with `openclaw models set MODEL`.
      - Read in the error whether the account, the region or a proxy is refused.
      - *ask
    examples: [403 Your project does not have access to this model]
  - id: model_rate_limit
    reason: rate_limited
    of: model
    title: provider rate limit
    steps:
      - Add a fallback with `openclaw models fallbacks add MODEL`, or raise your tier at {server}.
      - See cooldowns with `openclaw models status`, and spread out the jobs of `openclaw cron list`.
      - *ask
    examples: [429 Rate limit reached for requests]
  - id: unknown_model
    reason: not_found
    of: model
    title: no such model
    severity: critical
    fault: operator
    steps:
      - Pick a model from `openclaw models list`, and set it with `openclaw models set MODEL`.
      - A job or session can pin a retired model. For a server of your own, check the provider's baseUrl.
      - *ask
    examples: ['Unknown model: acme/large-2']
  - id: model_refuses_content
    reason: blocked
    of: model
    title: provider refuses the content
    steps:
      - Send /new in that chat, as the refused text is sent again with every request.
      - Read the request with `logwatch show`. If it is harmless, use another model for such work.
      - *ask
    examples: ['Unhandled stop reason: sensitive']
  - id: model_empty_reply
    reason: server_error
    of: model
    rule: empty-reply
    title: empty replies
    steps:
      - Switch with `openclaw models set MODEL`; if only one chat is silent, send /new there.
      - Try the model alone with `openclaw infer model run --model MODEL --prompt hi`.
      - *ask
    examples: [The model returned an empty reply.]
  - id: model_unreachable
    reason: [network, timeout]
    of: model
    title: provider does not answer
    steps:
      - Start the model's server if it is yours; else check the status page of {server}, and your proxy.
      - Try it with `openclaw infer model run --model MODEL --prompt hi`. A slow one needs `models.providers.{name}.timeoutSeconds`.
      - *ask
    examples: [Connection error., LLM request timed out.]
  - id: model_outage
    reason: [server_error, other]
    of: model
    title: provider error
    steps:
      - Check the status page of {server}, and add a fallback with `openclaw models fallbacks add MODEL`.
      - Read the provider's whole answer in `openclaw logs`.
      - *ask
    examples: [529 Overloaded]

  # MCP servers
  - id: mcp_session_lost
    reason: network
    rule: mcp-session-lost
    title: MCP session lost
    severity: critical
    fault: operator
    steps:
      - Reconnect to {server} with `openclaw gateway restart`; it has forgotten the session.
      - It does so when it restarts or a session idles. Check that it is up with `openclaw mcp probe {name}`.
      - *again
    examples: ['Error POSTing to endpoint (HTTP 404): Session not found']
  - id: mcp_server_down
    reason: network
    of: mcp
    rule: mcp-server-gone
    title: MCP server is down
    steps:
      - See why {server} stops with `openclaw mcp probe {name}`, mend that, and run `openclaw gateway restart`.
      - Its last words are in `openclaw logs`. The gateway's service may lack a PATH or variable of your shell.
      - *again
    examples: ['MCP error -32000: Connection closed']
  - id: mcp_tool_missing
    reason: unknown_tool
    of: mcp
    title: MCP tool is missing
    steps:
      - Run `openclaw mcp probe {name}`; mend the server if it does not start, and the prompt if the tool is gone.
      - A server that fails to start shows only in `openclaw logs`. Afterwards run `openclaw gateway restart`.
      - Repeat the request, and see a real tool succeed in `logwatch calls --since 5m`.
    examples: ['Unknown tool id: crm__create_order']
  - id: mcp_bad_output
    reason: server_error
    rule: mcp-bad-output
    title: MCP result does not fit its schema
    steps:
      - Upgrade {server}, or go back to its last good version; its result does not fit its own schema.
      - The action may have happened all the same, so check before repeating it.
      - *again
    examples: ['MCP error -32602: Output validation error: expected a record']
  - id: mcp_login
    reason: unauthorized
    of: mcp
    rule: login-expired
    title: login expired
    steps:
      - Sign in to {server} again, with `openclaw mcp login {name}` or, for a local server, its own login.
      - A person must do it; retries and a new key cannot help. Then run `openclaw gateway restart`.
      - *again
    examples: ['Error: invalid_grant']
  - id: mcp_timeout
    reason: timeout
    of: mcp
    match: ['-32001: request timed out|timed out awaiting tools/call']
    title: MCP server too slow
    steps:
      - Check the load of {server}; if it is only slow, run `openclaw mcp configure {name} --timeout SECONDS`.
      - See whether it answers at all with `openclaw mcp probe {name}`.
      - See {tool} succeed in `logwatch calls --since 5m`. A late action may have happened, so check before repeating it.
    examples: ['MCP error -32001: Request timed out']

  # Skills that run in the shell
  - id: gog_keyring
    reason: [unauthorized, not_configured]
    of: shell
    program: gog
    match: ['keyunwrap|keyring.password|no tty']
    title: gog cannot open its keyring
    steps:
      - Set GOG_KEYRING_PASSWORD in the environment of the gateway's service, and restart it.
      - Run `gog auth doctor` as the gateway's user.
      - &run Have {agent} run the command again, and see it succeed in `logwatch calls --since 5m`.
    examples: ['no TTY available for keyring password prompt; set GOG_KEYRING_PASSWORD']
  - id: gog_login
    reason: [unauthorized, not_configured]
    of: shell
    program: gog
    unless: ['has not been used in project|missing --account']
    title: Google login of gog expired or missing
    steps:
      - Sign in to Google again with `gog auth add ADDRESS`, as the gateway's user.
      - See which logins work with `gog auth list --check`. Google ends them after a week while the OAuth app is in testing.
      - *run
    examples: ['oauth2: "invalid_grant" "Token has been expired or revoked."']
    counterexamples: [Gmail API has not been used in project 12 before or it is disabled.]
  - id: gh_login
    reason: [unauthorized, not_configured]
    of: shell
    program: gh
    title: GitHub login of gh expired or missing
    steps:
      - Sign in again with `gh auth login`, as the gateway's user, or renew its GH_TOKEN.
      - See the login with `gh auth status`. If the gateway has another HOME, set GH_CONFIG_DIR for it.
      - *run
    examples: ['HTTP 401: Bad credentials']
  - id: program_login
    reason: unauthorized
    of: shell
    rule: login-expired
    title: login expired
    steps:
      - Sign in again with the login command of {program}, as the gateway's user.
      - A person must do it; retries and a new key cannot help. The error often names the command.
      - *run
    examples: [Your SSO session has expired. Please log in again.]
  - id: program_key
    reason: [unauthorized, not_configured]
    of: shell
    title: key missing or refused
    steps:
      - Give {program} a working key or login, as the gateway's user, and restart the gateway.
      - A skill takes its key from `skills.entries.SKILL.apiKey` or `.env`, not from your shell; see `openclaw skills info SKILL`.
      - *run
    examples: ['Error: invalid API key', SHOP_API_KEY is not set]

  # Whatever the tool
  - id: login
    reason: unauthorized
    of: [tool, channel]
    rule: login-expired
    title: login expired
    steps:
      - Sign in again to the account that {tool} uses.
      - A person must do it; retries and a new key cannot help. The error often names the command.
      - *again
    examples: ['Error: invalid_grant']
  - id: wrong_code
    reason: unauthorized
    match: ['\b(one.time (password|code)|otp|verification code)\b']
    title: wrong one-time code
    severity: info
    fault: agent
    steps:
      - Have {agent} ask for the newest code, and never guess one; the key for {server} is not at fault.
      - Compare the code that it gave to {tool} with the one that was sent.
      - *again
    examples: [The one-time password is incorrect.]
  - id: site_refuses
    reason: [forbidden, unauthorized, quota_exhausted]
    of: web
    title: the site refuses agents
    severity: info
    fault: agent
    steps:
      - Have {agent} use the site's API or a signed-in browser, or another source.
      - Open the address by hand, to see whether it wants a login, a payment or a human.
      - *again
    examples: ['Web fetch failed (403): Just a moment...']
  - id: file_permission
    reason: forbidden
    rule: file-permission
    title: no access to a file
    severity: warning
    fault: agent
    steps:
      - Give the gateway's user access to that path, or have {agent} work inside its workspace.
      - Compare the owner and mode of the path in the error with the user that runs {tool}.
      - *again
    examples: ["EACCES: permission denied, open '/srv/a'"]
  - id: disk_full
    reason: other
    match: ['\bENOSPC\b|no space left on device|disk is full']
    title: disk full
    severity: critical
    fault: operator
    steps:
      - Free space on the disk where {tool} writes.
      - Find what fills it with `df -h` and `df -i`.
      - *again
    examples: ['ENOSPC: no space left on device, write']
