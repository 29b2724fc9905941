# An Alertmanager for a fleet of logwatch daemons. Put your own receiver in place of the webhook.
global:
  resolve_timeout: 5m  # keep it above 2m: the daemons renew their alerts within 90 s

route:
  receiver: on-call
  group_by: [alertname]
  group_wait: 1m
  group_interval: 5m
  repeat_interval: 4h
  routes:
    # One cause is one notification, whatever the hosts and agents. Without alertname in the
    # group, the daemons' own alerts and LogwatchSharedOutage arrive together.
    - matchers: ['integration != ""']
      group_by: [integration, reason]

receivers:
  - name: on-call
    webhook_configs:
      - url: http://127.0.0.1:5001/
        send_resolved: true
