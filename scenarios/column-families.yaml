name: {en: What column families cost, zh: 列族的代价}
description:
  en: Three families share one region's flush size, and each writes files of its own. So files are more and smaller, though no cell is stored twice.
  zh: 三个列族共用一个 Region 的刷写阈值，却各写各的 HFile，于是文件更多、更小；不过每个单元格仍然只存一份。
topic: storage
view: store
duration: 30s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
# No compactions, so that what each flush wrote stays to be counted.
setup: |
  create 'users', 'profile', 'actions', 'devices', {COMPACTION_ENABLED => false, SPLIT_ENABLED => false}
workloads:
  - name: app
    rate: 400/s
    count: 10000
    fields:
      city: choice('Beijing', 'Shanghai', 'Shenzhen', 'Chengdu')
      model: choice('phone', 'tablet', 'laptop')
      page: "'https://shop.example/catalog/kitchen/kettles?sort=price&from=search&item=' + random(1000)"
    key: "{hex(crc32(seq), 8)}"
    columns:
      "profile:city_of_residence": "{city}"
      "actions:last_page_visited": "{page}"
      "actions:page_before_that": "{page}"
      "devices:last_device_model": "{model}"
timeline:
  - {when: flush_started, mark: first-flush}
  - {at: 27s, mark: all-flushed, do: "flush 'users'"}
expect:
  - sum(flush_finished.cells) == 4 * operations(put)
  - disk_bytes / store_files < 300KB
variants:
  one:
    description:
      en: The same columns in one family take the same space, in fewer and larger files.
      zh: 同样的列放进一个列族：占用的空间不变，文件更少、更大。
    setup: create 'users', 'profile', {COMPACTION_ENABLED => false, SPLIT_ENABLED => false}
    workloads.app.columns:
      "profile:city_of_residence": "{city}"
      "profile:last_page_visited": "{page}"
      "profile:page_before_that": "{page}"
      "profile:last_device_model": "{model}"
    expect:
      - store_files < 0.6 * base.store_files
      - sum(flush_finished.cells) == base.sum(flush_finished.cells)
      - disk_bytes > 0.95 * base.disk_bytes and disk_bytes < base.disk_bytes
  short-names:
    description:
      en: Every cell repeats its family and column name, so short names save a fifth of the bytes.
      zh: 每个单元格都要重复存一遍列族名和列名，所以改用短名字能省下五分之一的空间。
    setup: create 'users', 'p', 'a', 'd', {COMPACTION_ENABLED => false, SPLIT_ENABLED => false}
    workloads.app.columns: {"p:c": "{city}", "a:p": "{page}", "a:b": "{page}", "d:m": "{model}"}
    expect:
      - disk_bytes < 0.8 * base.disk_bytes
  snappy:
    description:
      en: Snappy squeezes the repeated names and values out of each block. The memstore is not compressed, so flushes are as many as before.
      zh: Snappy 把每个数据块里重复的名字和值压缩掉。MemStore 并不压缩，所以刷写次数不变。
    setup: |
      create 'users', {NAME => 'profile', COMPRESSION => 'SNAPPY'}, {NAME => 'actions', COMPRESSION => 'SNAPPY'},
        {NAME => 'devices', COMPRESSION => 'SNAPPY'}, {COMPACTION_ENABLED => false, SPLIT_ENABLED => false}
    expect:
      - disk_bytes < 0.4 * base.disk_bytes
      - flushes >= base.flushes - 1 and flushes <= base.flushes + 1
