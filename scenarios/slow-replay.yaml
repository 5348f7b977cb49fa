name: {en: Full memstores make a slow recovery, zh: MemStore 越满，恢复越慢}
description:
  en: A large flush size leaves twenty seconds of writes in memory when the server crashes. All of them must be split out of the log and replayed before the region opens.
  zh: 刷写阈值设得很大，服务器崩溃时内存里积压着二十秒的写入。这些记录全部从 WAL 切分出来并回放完毕，Region 才能上线。
topic: recovery
view: recovery
duration: 40s
cluster: {servers: 3, profile: classroom}
config:
  hbase.hregion.memstore.flush.size: 16MB
  zookeeper.session.timeout: 3s
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'features', 'f'
  # hbase:meta, region 1588230740, goes to another server, or its own recovery would come first.
  move '1588230740', 'rs1'
  move locate_region('features', '').getRegion.getEncodedName, 'rs2'
workloads:
  - {name: stream, rate: 1000/s, during: ..20s}
  - {name: model, rate: 20/s, mix: {get: 100}, during: 1s..}
timeline:
  - {at: 20s, mark: crash, do: "crash 'rs2'"}
  - {when: wal_split_started, mark: split}
  - {when: wal_replay_started, mark: replay}
  - {when: recovery_finished, mark: recovered}
expect:
  - lost_writes == 0
  - wal_edits_replayed > 19000
  # Splitting and replaying take longer than it took to notice the crash.
  - first(recovery_finished.took) > first(session_expired.time) - 20s
variants:
  flushed:
    description:
      en: A flush just before the crash leaves little to replay, and the outage is shorter. It saves no data, for none was in danger.
      zh: 崩溃前刚刷写过一次，需要回放的记录很少，不可用时间随之缩短。但它并没有多救回数据，因为数据本来就不会丢。
    timeline:
      - {at: 18s, mark: flush, do: "flush 'features'"}
      - {at: 20s, mark: crash, do: "crash 'rs2'"}
      - {when: wal_split_started, mark: split}
      - {when: wal_replay_started, mark: replay}
      - {when: recovery_finished, mark: recovered}
    expect:
      - lost_writes == 0
      - wal_edits_replayed < base.wal_edits_replayed / 5
      - unavailable_seconds < 0.8 * base.unavailable_seconds
