name: {en: A crash during recovery, zh: 恢复途中再次崩溃}
description:
  en: The server that is replaying a dead one's edits dies too. The edits are still in files, so a third server starts over, and nothing is lost.
  zh: 正在回放的那台服务器也崩溃了。待回放的记录仍然保存在文件里，第三台服务器从头再来，数据一条不丢。
topic: recovery
view: recovery
duration: 45s
cluster: {servers: 4, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'orders', 'f', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
workloads:
  - {name: shop, clients: 20, rate: 400/s, mix: {put: 80, get: 20}}
timeline:
  - {at: 10s, mark: first-crash, do: "crash 'rs2'"}
  - {when: wal_replay_started, where: {table: orders}, mark: second-crash, do: crash event_node}
  # Every row has a region, and every region exactly one server.
  - {at: 44s, mark: recovered, do: hbck, shows: 'Status: OK'}
expect:
  - lost_writes == 0 and failed_operations == 0
  - in_order(node_crashed, wal_replay_started, node_crashed, transition_interrupted, wal_replay_finished)
  - count(recovery_finished) == 2
variants:
  meta-host:
    description:
      en: The server that holds hbase:meta crashes. Meta has a log of its own and opens first, since no other region can be assigned without it.
      zh: 崩溃的是 hbase:meta 所在的服务器。meta 有自己的 WAL，而且最先恢复，因为没有它就无法分配其他 Region。
    timeline:
      - {at: 10s, mark: first-crash, do: "crash 'rs1'"}
      - {when: region_opened, where: {table: "hbase:meta"}, mark: meta-open}
      - {at: 44s, mark: recovered, do: hbck, shows: 'Status: OK'}
    expect:
      - lost_writes == 0 and failed_operations == 0
      - in_order(meta_lost, wal_split_started, region_opened(hbase:meta), wal_split_started, region_opened(orders))
      - first(region_opened.time, hbase:meta) < first(region_opening.time, orders)
