name: {en: The missing rows, zh: 不翼而飞的数据}
description:
  en: A server crashed, and its recovery went without an error. Now some orders cannot be found.
  zh: 一台服务器宕机了，恢复过程没有任何报错。可现在有些订单查不到了。
view: metrics
duration: 60s
cluster: {servers: 4, profile: classroom}
config:
  hbase.balancer.period: 5min
setup: |
  create 'orders', 'o', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit', DURABILITY => 'SKIP_WAL'}
  move '1588230740', 'rs1'    # hbase:meta
workloads:
  - {name: shop, rate: 100/s}
timeline:
  # The seed picks the server that dies, and when. Later, another does.
  - at: 0s
    hidden: true
    do: |
      sleep 5 + rand(6)
      crash "rs#{2 + rand(3)}"
  - {at: 46s, hidden: true, may_fail: true, do: "crash server_of('orders', '5')"}
expect:
  - lost_writes > 0 and failed_operations == 0
  - wal_edits_replayed(orders) == 0
