name: {en: Back to the disk, zh: 又去读磁盘了}
description:
  en: A website's gets were all served from memory. Now some go to the disk, and its traffic has not changed.
  zh: 网站的 get 原本全部由内存响应。流量没有变，现在却有一部分要读磁盘。
view: metrics
duration: 60s
cluster: {servers: 2, profile: classroom}
config:
  regionlab.server.heap.size: 4MB   # so each block cache has 1.6 MB
  hbase.balancer.period: 5min
setup: |
  create 'users', {NAME => 'cf', BLOCKSIZE => 8192}, {NUMREGIONS => 2, SPLITALGO => 'HexStringSplit', SPLIT_ENABLED => false}
  create 'logs', 'cf', {SPLIT_ENABLED => false}
workloads:
  - {name: website, table: users, preload: 600, value_size: 4000, rate: 150/s, mix: {get: 100}}
  - {name: job, table: logs, preload: 400, value_size: 12000, rate: 1/min, mix: {scan: 100}, scan_rows: 60}
timeline:
  # The seed picks when an export begins to page through the logs, and which server has them.
  - at: 0s
    hidden: true
    do: |
      sleep 14 + rand(6)
      set 'workloads.job.rate', '3/s'
expect:
  - cache_hit_ratio(website, 10s..14s) > 97% and cache_hit_ratio(website, 24s..30s) < 90%
