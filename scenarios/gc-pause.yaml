name: {en: "Slow or dead?", zh: 是卡住了，还是死了？}
description:
  en: A short garbage collection is only a spike in latency. One that outlasts the ZooKeeper session is taken for death, and the server aborts when it wakes.
  zh: 短暂的 GC 停顿只是一次延迟毛刺。停顿一旦超过 ZooKeeper 会话时长，服务器就被判定死亡，醒来后只能自行退出。
topic: faults
view: cluster
duration: 45s
cluster: {servers: 4, profile: classroom}
config:
  zookeeper.session.timeout: 6s
  hbase.rpc.timeout: 60s    # HBase's default: calls sit out the pause
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'events', 'f', {NUMREGIONS => 12, SPLITALGO => 'HexStringSplit'}
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
workloads:
  - {name: app, clients: 20, rate: 300/s, mix: {put: 80, get: 20}}
timeline:
  - {at: 5s, mark: short-pause, do: "pause 'rs2', '1s'"}
  - {at: 15s, mark: long-pause, do: "pause 'rs2', '12s'"}
  - {at: 27s, mark: wakes}
expect:
  - max_latency(5s..10s) > 900ms and p99(..5s) < 20ms
  - count(session_expired, ..15s) == 0
  - in_order(session_expired(rs2), wal_fenced, recovery_finished, server_aborted(rs2, 27s..))
  - lost_writes == 0
variants:
  long-session:
    description:
      en: With a session of 30 seconds the server lives through the long pause. Its clients wait it out, as they would a real crash for half a minute.
      zh: 会话时长改为 30 秒，服务器熬过了长停顿。代价是客户端只能干等；真的宕机时，也要半分钟才会被发现。
    config: {zookeeper.session.timeout: 30s}
    expect:
      - count(session_expired) == 0 and count(server_aborted) == 0
      - max_latency > 11s
      - lost_writes == 0
  cascade:
    description:
      en: Each heap is just large enough for three regions. Servers that inherit a dead one's regions collect for longer, and expire in turn.
      zh: 每台服务器的堆只够容纳三个 Region。接手了别人 Region 的服务器 GC 停顿更久，于是一台接一台地会话过期。
    duration: 70s
    workloads.app.rate: 150/s
    timeline:
      - {at: 10s, mark: long-pause, do: "pause 'rs2', '12s'"}
      # Stands in for the JVM: the fullest server collects for a second, or once it is overfull, two for each region.
      - at: 5s
        every: 22s
        do: |
          hosts = (0..11).map { |n| server_of('events', format('%02x', n * 21 + 10)) }
          fullest = hosts.max_by { |host| hosts.count(host) }
          regions = hosts.count(fullest)
          pause fullest, regions > 3 ? 2 * regions : 1
      - {when: session_expired, nth: 2, mark: second-expiry}
      - {when: session_expired, nth: 3, mark: third-expiry}
    expect:
      - count(session_expired, ..10s) == 0 and count(session_expired) == 3
      - last(recovery_finished.regions) > first(recovery_finished.regions)
      - lost_writes == 0
  unfenced:
    description:
      en: If the master did not take the log away first, the woken server would acknowledge writes to regions that it has lost. Nobody would ever replay them.
      zh: 假如 Master 不先收回 WAL 的租约，醒来的服务器就会继续确认写入，而那些 Region 早已不归它管，这些写入永远不会被回放。
    disable: [wal_fencing]
    # Else a sync that the pause interrupts would roll the log, fail at that, and abort the server in time.
    config: {hbase.regionserver.wal.roll.on.sync.ms: 60s}
    expect:
      - lost_writes(27s..) > 0 and lost_writes(..27s) == 0
      - violates(durability) and violates(single_writer)
