# SPDX-License-Identifier: GPL-2.0
# Alerts on what fpmsr.service writes. Name this file under rule_files in prometheus.yml.
groups:
  - name: fpmsr
    rules:
      - alert: FlopCounterMiscounts
        expr: max without (tool, metric, verdict) (fpmsr_cpus{verdict="miscounts"}) > 0
        annotations:
          summary: CPUs miscount FLOPs; fpmsr-check names them.
      - alert: FlopCheckIsStale
        expr: time() - fpmsr_last_run_timestamp_seconds > 3 * 86400
        annotations:
          summary: fpmsr-check has not run for three days.
      - alert: FlopCheckCannotMeasure
        expr: fpmsr_status == 77
        for: 3d
        annotations:
          summary: Something cannot be measured; fpmsr-check info says why.
