name: {en: "Who needs the master?", zh: 谁离不开 Master？}
description:
  en: Both masters die, and then a region server. Reads and writes never pass through a master, so they go on; a new table and the dead server's regions wait until one returns.
  zh: 两个 Master 先后宕机，接着又倒下一台 RegionServer。读写本来就不经过 Master，照常进行；建表和故障恢复则要等到有 Master 回来。
topic: faults
view: cluster
duration: 60s
cluster: {servers: 3, masters: 2, coordinators: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
  hbase.client.retries.number: 30    # patient enough to see a master return
setup: |
  create 'users', 'f'
  create 'orders', 'f'
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
  move locate_region('users', '').getRegion.getEncodedName, 'rs2'
  move locate_region('orders', '').getRegion.getEncodedName, 'rs3'
workloads:
  - {name: login, table: users, rate: 100/s, mix: {put: 50, get: 50}}
  - {name: checkout, table: orders, rate: 100/s, mix: {put: 50, get: 50}}
timeline:
  - {at: 5s, mark: master-crash, do: crash active_master}
  - {when: master_elected, mark: failover}
  - {at: 17s, mark: no-master, do: crash active_master}
  - {at: 20s, mark: create, do: "create 'coupons', 'f'", shows: Created table}
  - {at: 25s, mark: server-crash, do: "crash 'rs3'"}
  - {at: 42s, mark: master-returns, do: "restart 'master1'"}
expect:
  - count(master_elected, 5s..17s) == 1 and count(master_elected, 17s..42s) == 0
  - unavailable_seconds(users) == 0 and max_latency(login) < 100ms
  - throughput(checkout, 17s..25s) > 90/s and throughput(checkout, 26s..42s) == 0
  # ZooKeeper notices the dead server at once, but only a master can act on it.
  - in_order(session_expired(rs3), master_elected(42s..), wal_fenced, region_opened(orders))
  - first(region_opened.time, coupons) > 42s
  - lost_writes == 0 and failed_operations == 0
