name: {en: Writing without a log, zh: 关闭 WAL 的代价}
description:
  en: A table that skips the WAL answers sooner. After a crash it has what was flushed and nothing else, though every put was acknowledged.
  zh: 不写 WAL 的表返回得更快。可是崩溃之后只剩下已经刷写的数据，尽管每一次 put 都曾返回成功。
topic: recovery
view: recovery
duration: 35s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'features', 'f', {DURABILITY => 'SKIP_WAL'}
workloads:
  - {name: before_flush, rate: 200/s, during: ..5s, key: "a{hex(crc32(seq), 8)}"}
  - {name: after_flush, rate: 200/s, during: 7s..17s, key: "b{hex(crc32(seq), 8)}"}
timeline:
  - {at: 6s, mark: flush, do: "flush 'features'"}
  - {at: 17100ms, mark: crash, do: "crash server_of('features', '')"}
  - {when: recovery_finished, mark: recovered}
expect:
  - lost_writes(before_flush) == 0
  - lost_writes(after_flush) == operations(after_flush) and failed_operations == 0
  - wal_edits_replayed == 0
variants:
  async:
    description:
      en: ASYNC_WAL logs each put but does not wait. Only the last few are lost, those that had not yet left the server.
      zh: ASYNC_WAL 会记日志，但不等它同步完成。丢失的只是最后一小批还没来得及发出去的记录。
    setup: create 'features', 'f', {DURABILITY => 'ASYNC_WAL'}
    expect:
      - lost_writes > 0 and lost_writes < base.lost_writes / 4
      - lost_writes(..14s) == 0
  sync:
    description:
      en: With SYNC_WAL, the default, a put waits until the datanodes have its log entry. It takes longer, and none is lost.
      zh: 默认的 SYNC_WAL 要等 DataNode 收到日志记录才返回。写入慢一些，但一条也不会丢。
    setup: create 'features', 'f', {DURABILITY => 'SYNC_WAL'}
    expect:
      - lost_writes == 0 and wal_edits_replayed == operations(after_flush)
      - p50(put) > base.p50(put)
