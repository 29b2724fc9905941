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
