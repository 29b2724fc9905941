# What to do about each reason. The first step is the likely fix, and is the one that a short
# report shows. The second says where to look, and the last how to verify.
# {agent}, {tool} and {server} are filled in.
runbooks:
  unauthorized:
    title: key refused
    severity: critical
    fault: operator
    steps:
      - Rotate the key for {server}, redeploy it and restart the server.
      - Find the key that {tool} sends to {server}; the error names the endpoint, if any.
      - Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.
  forbidden:
    title: permission denied
    severity: critical
    fault: operator
    steps:
      - Give that account the missing scope or role on {server}, then issue its token again.
      - Find the account that {tool} uses on {server}, and the resource that it was denied.
      - Repeat the denied call through {agent}, and see it succeed in `logwatch calls --since 5m`.
  rate_limited:
    title: rate limited
    severity: warning
    fault: service
    steps:
      - Lower the request rate to {server}, or raise the tier.
      - See which endpoint of {server} limits {tool}, and what else shares the key.
      - After the limit's window, check `logwatch calls --failed --since 15m` for new refusals.
  quota_exhausted:
    title: quota used up
    severity: critical
    fault: operator
    steps:
      - Top up the credit or raise the plan for {server}; retries cannot help before the reset.
      - Open the billing or usage page of the account that {tool} uses on {server}.
      - Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.
  not_found:
    title: not found
    severity: info
    fault: agent
    steps:
      - If every call misses, correct the base URL, account or folder; if few do, have the agent search first.
      - Compare the id or path that {agent} gave to {tool} with what {server} holds.
      - Call {tool} for something that exists, and see it succeed in `logwatch calls --since 5m`.
  server_error:
    title: server error
    severity: warning
    fault: service
    steps:
      - Check the status page and logs of {server}; if it is yours, roll back or restart it.
      - Note which endpoint of {server} fails for {tool}, and any request id in the error.
      - Once it is back, see {tool} succeed in `logwatch calls --since 5m`, then run `logwatch redo`.
  timeout:
    title: timed out
    severity: warning
    fault: service
    steps:
      - Check the load and status page of {server}; ask for less, or raise the tool's timeout.
      - Time the request of {tool} to {server} by hand, from the gateway's host.
      - See {tool} succeed in `logwatch calls --since 5m`. A late action may have happened, so check before repeating it.
  network:
    title: cannot connect
    severity: warning
    fault: service
    steps:
      - Start {server} if it is down; else mend the DNS name, proxy, firewall or certificate.
      - Take the host and port from the error of {tool}, and try them from the gateway's host.
      - Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.
  invalid_input:
    title: input rejected
    severity: info
    fault: agent
    steps:
      - If every call is rejected the API has changed, so update {tool}; if few are, sharpen its description.
      - Compare the arguments that {agent} gave to {tool} with the field that {server} rejects.
      - Repeat the request, and see {tool} succeed in `logwatch calls --since 5m`.
  unknown_tool:
    title: no such tool
    severity: warning
    fault: agent
    steps:
      - Start or allow the server that offers it; if the model garbled the name or call, change its tool parser.
      - Look for {tool} among the tools that {agent} is allowed, and in its prompt and skills.
      - Repeat the request, and see a real tool succeed in `logwatch calls --since 5m`.
  not_configured:
    title: not set up
    severity: critical
    fault: operator
    steps:
      - Set it in the environment or config of {server}, and restart the gateway.
      - Read in the error which key, account or channel {tool} lacks.
      - Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.
  blocked:
    title: blocked by policy
    severity: info
    fault: agent
    steps:
      - Allow that host or command if it is meant to work; if not, say so in the agent's prompt.
      - Read in the error which guard stopped {tool}, and what {agent} was trying to reach.
      - Repeat the request, and check `logwatch calls --failed --since 5m` for a new block.
  missing_dependency:
    title: program missing
    severity: info
    fault: agent
    steps:
      - Install it where {agent} runs its commands, and check the PATH of the gateway's service.
      - Read in the error which program or module {tool} could not find.
      - Run the command through the agent again, and see it succeed in `logwatch calls --since 5m`.
  command_failed:
    title: command failed
    severity: info
    fault: agent
    steps:
      - Run it by hand in the workspace and mend the script; put `set -o pipefail` before pipes.
      - Read the command that {agent} gave to {tool}, and its output, with `logwatch show`.
      - Run it through the agent again, and see it succeed in `logwatch calls --since 5m`.
  edit_mismatch:
    title: edit did not apply
    severity: info
    fault: agent
    steps:
      - Have the agent read a file just before it edits, and keep two sessions out of one file.
      - Compare the text that {agent} gave to {tool} with the file as it is now.
      - Check that the file holds the change, and that `logwatch calls --failed --since 15m` is clear.
  aborted:
    title: aborted
    severity: info
    fault: agent
    steps:
      - If no person cancelled it, look for a restart, a client that hung up or a lack of memory.
      - Look in the gateway's log for what stopped {tool} at that time.
      - Check for half-finished work, then see {tool} succeed in `logwatch calls --since 5m`.
  outcome_unknown:
    title: no result recorded
    severity: warning
    fault: service
    steps:
      - Check on {server} whether the action happened, before anyone repeats it.
      - Look in the gateway's log for a crash or restart while {agent} was calling {tool}.
      - See the next call of {tool} get its result in `logwatch calls --since 5m`.
  never_ran:
    title: call written as text
    severity: warning
    fault: service
    steps:
      - Turn on tool calling for the model, or give its server the right tool parser and template.
      - Read the reply of {agent} with `logwatch show`; it holds a call to {tool} as plain text.
      - Repeat the request, and see a real call in `logwatch calls --since 5m`.
  no_call:
    title: work claimed without a call
    severity: warning
    fault: agent
    steps:
      - Do the work that `logwatch redo` lists, and give {agent} a tool that can {tool} if it has none.
      - 'Read the turn with `logwatch show`, and add to the system prompt of {agent}: "Never say that something is done or scheduled unless a tool call in this turn did it."'
      - Repeat the request, and see a real call in `logwatch calls --since 5m`.
  other:
    title: other error
    severity: warning
    fault: service
    steps:
      - Mend the cause that the error names, and give it a reason and steps in a rule of your own.
      - Read what {server} answered to {tool} with `logwatch show`.
      - Have {agent} call {tool} once, and see it succeed in `logwatch calls --since 5m`.

  # Lasting fixes, which are added to the steps of a reason.
  unflagged:
    title: failed without isError
    steps:
      - Have the handler of {tool} set isError on any status that it does not expect.
  phantom:
    title: success claimed over a failure
    severity: critical
    steps:
      - List the work that users believe was done with `logwatch redo`, and do it once {tool} works.
      - 'Add to the system prompt of {agent}: "If a tool call fails, say so. Never report an action as done unless its result confirms it."'
      - 'End the error results of {tool} with: "This action did NOT happen. Tell the user that it failed."'
      - Run the agent against the failing tool, and gate on `logwatch check`.
  unsafe_retry:
    title: repeated after an unknown outcome
    severity: critical
    steps:
      - Look on {server} for a second charge, order or message from {tool}, and undo it.
      - Give {tool} an idempotency key, or have the agent look before it tries again.
      - 'If a repeat does no harm, say so in a rule file with `means: repeatable`.'
