name: {en: The life of a cell, zh: 单元格的一生}
description:
  en: An update adds a version, and a delete adds a marker. Both hide old cells at once, but only a compaction frees their space.
  zh: 更新是追加一个版本，删除是追加一个标记。旧数据立刻就看不见了，但要等到合并才会释放空间。
topic: storage
view: store
duration: 60s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup:
  - create 'readings', {NAME => 'f', VERSIONS => 1000}, {SPLIT_ENABLED => false}
  # One cell to follow by hand, in a table that compacts only when asked. A family keeps one version by default.
  - create 'notes', 'f', CONFIGURATION => {'hbase.hstore.compaction.min' => '10'}
workloads:
  # There are only 500 rows, yet the table keeps growing: every update is kept as a version.
  - name: sensors
    table: readings
    rate: 200/s
    mix: {put: 999, delete: 1}
    value_size: 1000
    key: "sensor{pad(random(500), 3)}"
timeline:
  - {at: 2s, mark: put, do: "put 'notes', 'todo', 'f:text', 'draft'; flush 'notes'"}
  - {at: 6s, mark: update, do: "put 'notes', 'todo', 'f:text', 'final'; flush 'notes'"}
  - {at: 8s, do: "get 'notes', 'todo', {COLUMN => 'f:text', VERSIONS => 5}", shows: 'CELL\n.*value=final\n1 row'}
  - {at: 12s, mark: delete, do: "deleteall 'notes', 'todo'; get 'notes', 'todo'", shows: '^0 row'}
  - at: 16s
    mark: still-stored
    do: flush 'notes'; scan 'notes', {RAW => true, VERSIONS => 5}
    shows: 'type=DeleteFamily.*\n.*value=final\n.*value=draft'
  - {at: 22s, mark: compact, do: "major_compact 'notes'"}
  - {at: 26s, mark: freed, do: "scan 'notes', {RAW => true, VERSIONS => 5}", shows: '^0 row'}
expect:
  # The delete made the table larger, and the compaction smaller.
  - disk_bytes(notes, ..20s) > disk_bytes(notes, ..12s)
  - disk_bytes(notes) < disk_bytes(notes, ..12s)
  - disk_bytes(readings) > 1.5 * disk_bytes(readings, ..30s)
variants:
  ttl:
    description:
      en: Readings expire after ten seconds. Ordinary minor compactions drop them, and the table stops growing.
      zh: 读数十秒后过期。普通的 Minor Compaction 就会清除它们，表不再继续变大。
    setup.0: create 'readings', {NAME => 'f', VERSIONS => 1000, TTL => 10}, {SPLIT_ENABLED => false}
    expect:
      - sum(compaction_finished.expired, readings, kind != major) > 0
      - peak(disk_bytes(readings, 40s..60s), 1s) < 1.2 * peak(disk_bytes(readings, 20s..40s), 1s)
      - disk_bytes(readings) < base.disk_bytes(readings) / 2
