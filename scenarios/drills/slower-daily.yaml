name: {en: Slower every day, zh: 一天比一天慢}
description:
  en: The load is flat and the rows are the same, yet gets keep slowing down.
  zh: 负载没有变，数据还是那些行，get 却越来越慢。
view: metrics
duration: 75s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min
  regionlab.cost.block.read: 1ms   # small servers, on which each block of a read shows
setup: |
  create 'profiles', {NAME => 'f', BLOCKSIZE => 8192}, {SPLITS => %w[user1 user2], SPLIT_ENABLED => false}
workloads:
  # The same thirty rows are updated all the time, so every file has most of them.
  - {name: updates, preload: 90, rate: 90/s, value_size: 8000, key: "user{pad(random(30), 2)}"}
  - {name: lookups, rate: 30/s, mix: {get: 100}}
timeline:
  # The seed picks the server on which someone switches compactions off for maintenance, and forgets to switch them on.
  - at: 0s
    hidden: true
    do: |
      sleep 2 + rand(5)
      compaction_switch false, "rs#{1 + rand(3)}"
expect:
  - files_per_read(lookups, 45s..50s) > 2 * files_per_read(lookups, ..10s)
