# The parts to merge into your own prometheus.yml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ['127.0.0.1:9093']

scrape_configs:
  - job_name: logwatch  # LogwatchDown looks for this name
    static_configs:
      - targets: ['srv1.example:9464', 'srv2.example:9464', 'srv3.example:9464']
