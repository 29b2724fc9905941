# What to do about each kind of incident, in the order of runbooks.yaml: the likely fix, where to
# look, how to verify. A spike, a phantom or a loop also shows the steps for its reason.
runbooks:
  spike:
    title: more failures than usual
    steps:
      - Undo the change that started it; if such failures are normal for {tool}, say so in a rule file.
      - Look for what changed on {server} or in {agent} just before the first failure.
      - The incident closes by itself once {tool} succeeds steadily; see `logwatch incidents`.
  loop:
    title: the same failing call, again and again
    severity: warning
    steps:
      - Stop the session of {agent}, and have the error of {tool} say what to try instead.
      - Read the repeated call and its error with `logwatch show`.
      - Check in `logwatch calls --failed --since 5m` that the repeats have ended.
  zero_errors:
    title: the usual failures are missing
    severity: info
    steps:
      - Make {tool} fail on purpose, with an id that does not exist, and read what it answers.
      - Look for a recent change to {tool} or {server} that catches errors and answers as if all were well.
      - See that call in `logwatch calls --failed --since 5m`; if it is missing, add a rule for the answer.
  errors_hidden:
    title: failures are no longer flagged
    severity: warning
    steps:
      - Have the handler of {tool} set isError again on any status that it does not expect.
      - Look for a recent change to {tool}, {server} or OpenClaw.
      - Make {tool} fail on purpose, and see it flagged in `logwatch calls --failed --since 5m`.
  silence:
    title: quiet when it should be busy
    severity: warning
    steps:
      - Restart the gateway or reconnect the channel of {agent}; if the pause is planned, use `logwatch mute`.
      - Check that the gateway runs, and that the channels and scheduled jobs of {agent} are enabled.
      - Send {agent} a request, and see it in `logwatch report --since 5m`.
  job_missed:
    title: a job did not run
    steps:
      - Run `openclaw cron status`, and `openclaw gateway restart` if the scheduler is stuck or the gateway is down.
      - See the job's next run with `openclaw cron list --all`; if it is meant to stop, disable it there.
      - &run Make up for the run with `openclaw cron run ID`, and see it in `logwatch report --since 5m`.
  job_disabled:
    title: OpenClaw has given a job up
    steps:
      - Mend the job's error, then turn it on again with `openclaw cron enable ID`.
      - &runs Find its id with `openclaw cron list --all`, and read its runs with `openclaw cron runs --id ID`.
      - *run
  job_failing:
    title: a job's runs fail
    steps:
      - Mend what the error names in the job's model, command or prompt, with `openclaw cron edit ID`.
      - *runs
      - *run
  job_timeout:
    title: a job's runs time out
    steps:
      - Give the job more time with `openclaw cron edit ID --timeout-seconds N`, or less to do.
      - *runs
      - *run
  job_approval:
    title: a job waits for exec approval
    steps:
      - Give {program} exec approval with `openclaw approvals allowlist add PATH`, as nobody answers for a job.
      - See the policy in force with `openclaw exec-policy show`; an upgrade may have tightened it.
      - *run
  undelivered:
    title: a job's result did not arrive
    steps:
      - Give the job a chat that the bot can reach, with `openclaw cron edit ID --announce --channel CHANNEL --to TARGET`.
      - See whether the channel works with `openclaw channels status --probe`. The text is in `openclaw cron runs --id ID`.
      - *run
  bounced:
    title: replies did not arrive
    steps:
      - Run `openclaw channels status --probe`, and link the channel again or give the bot its access back.
      - The error and the chat are in `openclaw logs`. The transcript shows these replies as sent.
      - &write Write to {agent} on that channel, and see that it answers.
  channel_quiet:
    title: nobody's messages arrive
    steps:
      - Run `openclaw channels status --probe`; link the channel again, or run `openclaw gateway restart` if it has stalled.
      - A listener can die while the jobs run on. If people are only away, use `logwatch mute`.
      - *write
  server_unused:
    title: an MCP server is no longer called
    steps:
      - Run `openclaw mcp probe {name}`; if it does not start, mend that and run `openclaw gateway restart`.
      - A server that fails to start shows only in `openclaw logs`, and {agent} answers without it.
      - &use Ask {agent} for something that needs {tool}, and see the call in `logwatch calls --since 5m`.
  tool_unused:
    title: a tool is no longer called
    steps:
      - See whether {agent} still has it with `openclaw config get tools` and `openclaw skills check`, and allow it again.
      - An upgrade may narrow `tools.profile`, and a weaker model may answer without calling anything.
      - *use
  spinning:
    title: the same successful call, again and again
    steps:
      - Send /stop in that chat, or run `openclaw gateway restart`; each repeat pays for the whole context.
      - Have OpenClaw end such loops with `openclaw config set tools.loopDetection.enabled true`.
      - Check in `logwatch calls --since 5m` that the repeats have ended.
  stuck_session:
    title: one session fails on every message
    steps:
      - Reset that session by sending /new in its chat; other sessions work with {server}.
      - Find it with `openclaw sessions`. If it has a model of its own, send /model default there.
      - Send a message there, and see no failure in `logwatch calls --failed --since 5m`.
  slow:
    title: calls take far longer than they did
    steps:
      - Restart {server} or take load off it; if it is not yours, check its status page.
      - Compare the `duration_ms` of {tool} in `logwatch calls --format csv` with that of other tools, which shows a busy host.
      - The incident closes by itself once {tool} is fast again; see `logwatch incidents`.
  fallback:
    title: running on another model
    steps:
      - Mend the key, credit or server of {server}; `openclaw models status` shows why OpenClaw passes it over.
      - The stand-in may cost more or do worse. If it is meant to stay, set it with `openclaw models set MODEL`.
      - Send /model default in a chat that stays on it, and see the `model` in `logwatch calls --format csv --since 5m`.
  blind:
    title: transcripts cannot be read
    severity: critical
    steps:
      - Give that user read access to the state directory; after an OpenClaw upgrade, upgrade logwatch too.
      - Run `logwatch doctor` as the user that runs logwatch.
      - See {agent} among what `logwatch report` has read.
  hidden_backend:
    title: tool calls are not recorded
    severity: info
    steps:
      - For claude-cli, run logwatch as the gateway's user and with its CLAUDE_CONFIG_DIR; for any other, watch {server} by its own means.
      - That back end runs the tools of {agent} itself, and OpenClaw records at most whether each was flagged.
      - See what is left of its calls in `logwatch calls --since 1h`.
