name: {en: Too busy, zh: 忙不过来}
description:
  en: Puts are refused in waves, although the load is even and has not changed.
  zh: 负载均匀，也没有变化，put 却一阵一阵地被拒绝。
view: metrics
duration: 130s
cluster: {servers: 6, profile: classroom}
config:
  hbase.balancer.period: 5min
  hbase.hregion.memstore.flush.size: 256KB
  hbase.hregion.memstore.flush.size.limit: 256KB
  dfs.client.socket-timeout: 10s   # long enough that a slow datanode is waited for, as it is by default
setup: |
  create 'logs', {NAME => 'f', TTL => 10}, {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit', SPLIT_ENABLED => false}
workloads:
  - {name: ingest, clients: 40, rate: 100/s, value_size: 15000}
timeline:
  # The seed picks the host whose disk begins to fail, and when. There is no spare, so `heal` does not last.
  - at: 0s
    hidden: true
    may_fail: true
    do: |
      victim = "dn#{1 + rand(6)}"
      sleep 5 + rand(5)
      120.times { slow_disk victim, 35; sleep 1 }
expect:
  - errors(RegionTooBusyException, ..5s) == 0 and errors(RegionTooBusyException) > 0
  - hottest_server_share(put, ..5s) < 25%
