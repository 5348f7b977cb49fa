name: {en: Store files pile up, zh: HFile 越堆越多}
description:
  en: Someone left compactions switched off. Each flush adds a file that every get must read, and past sixteen files the flushes themselves have to wait.
  zh: 有人关掉了合并，忘了再打开。每次刷写都多出一个 get 必须读的文件；超过十六个之后，连刷写也得等待。
topic: compactions
view: store
duration: 55s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'profiles', 'f', {SPLIT_ENABLED => false}
  compaction_switch false
workloads:
  # The same 150 rows are updated all the time, so every file has most of them, and Bloom filters cannot help.
  - {name: updates, rate: 200/s, value_size: 2400, key: "user{pad(random(150), 3)}"}
  - {name: lookups, rate: 50/s, during: 1s.., mix: {get: 100}}
timeline:
  - {when: flush_delayed, mark: flush-waits}
expect:
  - files_per_read(lookups, 35s..40s) > 14 and files_per_read(lookups, ..5s) < 3
  - min(flush_delayed.files) == 17
  # While the flush waits, the memstore fills, until puts are refused.
  - in_order(flush_delayed, region_too_busy)
variants:
  compacted:
    description:
      en: An operator switches compactions on again and asks for a major one. The waiting flush goes ahead, and gets are cheap again.
      zh: 运维重新打开合并，并手动触发一次 Major Compaction。等待中的刷写得以继续，get 也重新变快。
    timeline:
      - {when: flush_delayed, mark: flush-waits}
      - {at: 41s, mark: compact, do: "compaction_switch true; major_compact 'profiles'"}
    expect:
      - count(flush_delayed, ..41s) > 0 and count(flush_delayed, 45s..) == 0
      - files_per_read(lookups, 45s..) < 3 and store_files < 4
      - errors(RegionTooBusyException, 45s..) == 0 and flushes(45s..) >= 4
