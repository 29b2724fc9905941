# Alert rules for a fleet of logwatch daemons. Test them with: promtool test rules rules_test.yml
groups:
  - name: logwatch
    rules:
      - alert: LogwatchDown
        expr: up{job="logwatch"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'logwatch on {{ $labels.instance }} does not answer'
          description: 'Failures there go unnoticed. Run `logwatch doctor` on that host.'

      # A working daemon reads at least once a minute. This also finds a dead one whose text file
      # the node exporter still serves.
      - alert: LogwatchLagging
        expr: time() - logwatch_last_read_timestamp_seconds > 180
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'logwatch on {{ $labels.instance }} has fallen behind or stopped reading'
          description: 'Its figures are stale. Read its log, and run `logwatch doctor` on that host.'

      - alert: LogwatchBlind
        expr: logwatch_unreadable_sources > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'logwatch on {{ $labels.instance }} cannot read {{ $value }} of its sources'
          description: '`logwatch doctor` on that host names each path and its cure.'

      - alert: LogwatchAbsent
        expr: absent(logwatch_last_read_timestamp_seconds)
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: 'No logwatch is being scraped'
          description: 'Check the scrape config, and `metrics` in the config of each daemon.'

      - alert: LogwatchOutboxStuck
        expr: logwatch_outbox_messages > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'Alerts from {{ $labels.instance }} do not reach {{ $labels.destination }}'
          description: '`logwatch doctor --send` on that host tries each destination.'

      # Each daemon has judged its own streams, so a client with five calls a day counts too.
      - alert: LogwatchSharedOutage
        expr: |
          count by (integration, reason) (
            count by (instance, integration, reason) (
              logwatch_incidents_open{kind=~"spike|phantom|loop", severity!="info", muted="false"}
            )
          ) >= 2
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.integration }} is failing on {{ $value }} hosts ({{ $labels.reason }})'
          description: 'The cause is probably shared. `logwatch incidents` on any of them has the steps.'
