# Prometheus rules for what the Watchdog cannot tell of itself.
groups:
  - name: farhand
    rules:
      - alert: FarhandUnwatched
        expr: max(farhand_watchdog_up) == 0
        for: 5m
        annotations:
          summary: No Watchdog is checking Farhand.
      - alert: FarhandAbsent
        expr: absent(farhand_database_up == 1)
        for: 5m
        annotations:
          summary: No Farhand replica is up with its database.
