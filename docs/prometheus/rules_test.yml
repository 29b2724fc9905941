# promtool test rules rules_test.yml
rule_files:
  - rules.yml

evaluation_interval: 1m

tests:
  - name: a daemon that stays down is reported, and a restart is not
    interval: 1m
    input_series:
      - series: 'up{job="logwatch", instance="dead"}'
        values: '1 0 0 0 0'
      - series: 'up{job="logwatch", instance="restarted"}'
        values: '1 1 1 0 1'
      - series: 'up{job="node", instance="other"}'
        values: '0 0 0 0 0'
    alert_rule_test:
      - {alertname: LogwatchDown, eval_time: 2m, exp_alerts: []}
      - alertname: LogwatchDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: logwatch, instance: dead, severity: critical}
            exp_annotations:
              summary: 'logwatch on dead does not answer'
              description: 'Failures there go unnoticed. Run `logwatch doctor` on that host.'

  - name: a stale read is reported, and a first read of a few minutes is not
    interval: 1m
    input_series:
      - series: 'logwatch_last_read_timestamp_seconds{instance="stuck"}'
        values: '0 60 120x10'
      - series: 'logwatch_last_read_timestamp_seconds{instance="working"}'
        values: '0+60x12'
      - series: 'logwatch_last_read_timestamp_seconds{instance="new"}'
        values: '_x8 0 0 0 0 660'
    alert_rule_test:
      - {alertname: LogwatchLagging, eval_time: 10m, exp_alerts: []}
      - alertname: LogwatchLagging
        eval_time: 11m
        exp_alerts:
          - exp_labels: {instance: stuck, severity: critical}
            exp_annotations:
              summary: 'logwatch on stuck has fallen behind or stopped reading'
              description: 'Its figures are stale. Read its log, and run `logwatch doctor` on that host.'
      - {alertname: LogwatchAbsent, eval_time: 12m, exp_alerts: []}

  - name: sources that stay unreadable are reported
    interval: 1m
    input_series:
      - series: 'logwatch_unreadable_sources{instance="blind"}'
        values: '2x6'
      - series: 'logwatch_unreadable_sources{instance="upgraded"}'
        values: '0 0 0 0 1 1 0'
    alert_rule_test:
      - alertname: LogwatchBlind
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: blind, severity: critical}
            exp_annotations:
              summary: 'logwatch on blind cannot read 2 of its sources'
              description: '`logwatch doctor` on that host names each path and its cure.'

  - name: no metrics at all is not taken for health
    interval: 1m
    input_series:
      - series: 'up{job="node", instance="other"}'
        values: '1x10'
    alert_rule_test:
      - alertname: LogwatchAbsent
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: 'No logwatch is being scraped'
              description: 'Check the scrape config, and `metrics` in the config of each daemon.'

  - name: an outbox that does not empty is reported
    interval: 1m
    input_series:
      - series: 'logwatch_outbox_messages{instance="a", destination="mail"}'
        values: '3x15'
      - series: 'logwatch_outbox_messages{instance="a", destination="slack"}'
        values: '1x7 0 1x6'
    alert_rule_test:
      - alertname: LogwatchOutboxStuck
        eval_time: 15m
        exp_alerts:
          - exp_labels: {instance: a, destination: mail, severity: warning}
            exp_annotations:
              summary: 'Alerts from a do not reach mail'
              description: '`logwatch doctor --send` on that host tries each destination.'

  - name: an outage is shared when it is on two hosts, for one reason, and matters
    interval: 1m
    input_series:
      - series: 'logwatch_incidents_open{instance="a", agent="one", kind="phantom", integration="crm", reason="unauthorized", severity="critical", muted="false"}'
        values: '1 1'
      - series: 'logwatch_incidents_open{instance="a", agent="two", kind="spike", integration="crm", reason="unauthorized", severity="critical", muted="false"}'
        values: '1 1'
      - series: 'logwatch_incidents_open{instance="b", agent="one", kind="spike", integration="crm", reason="unauthorized", severity="warning", muted="false"}'
        values: '_ 1'
      - series: 'logwatch_incidents_open{instance="c", agent="one", kind="spike", integration="crm", reason="timeout", severity="warning", muted="false"}'
        values: '1 1'
      - series: 'logwatch_incidents_open{instance="d", agent="one", kind="spike", integration="crm", reason="unauthorized", severity="critical", muted="true"}'
        values: '1 1'
      - series: 'logwatch_incidents_open{instance="e", agent="one", kind="spike", integration="crm", reason="timeout", severity="info", muted="false"}'
        values: '1 1'
    alert_rule_test:
      - {alertname: LogwatchSharedOutage, eval_time: 0m, exp_alerts: []}
      - alertname: LogwatchSharedOutage
        eval_time: 1m
        exp_alerts:
          - exp_labels: {integration: crm, reason: unauthorized, severity: critical}
            exp_annotations:
              summary: 'crm is failing on 2 hosts (unauthorized)'
              description: 'The cause is probably shared. `logwatch incidents` on any of them has the steps.'
