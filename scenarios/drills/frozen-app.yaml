name: {en: The frozen application, zh: 卡死的应用}
description:
  en: Every call of an application hangs, while the cluster has almost nothing to do.
  zh: 应用的每个请求都卡住了，集群却几乎无事可做。
view: metrics
duration: 52s
cluster: {servers: 5, profile: classroom}
config:
  zookeeper.session.timeout: 18s
  hbase.balancer.period: 5min
  hbase.client.retries.number: 15
  hbase.client.operation.timeout: 2min
setup: |
  create 'accounts', 'cf', {NUMREGIONS => 10, SPLITALGO => 'HexStringSplit'}
  move '1588230740', 'rs1'    # hbase:meta
workloads:
  - name: app
    clients: 20
    preload: 200
    rate: 150/s
    mix: {get: 70, put: 30}
timeline:
  # The seed picks the server that dies, and when. Later, another does.
  - at: 0s
    hidden: true
    do: |
      sleep 4 + rand(5)
      crash "rs#{2 + rand(4)}"
  - {at: 35s, hidden: true, may_fail: true, do: "crash server_of('accounts', '5')"}
expect:
  - throughput(12s..16s) == 0 and busy_clients(12s..16s) == 20
  - lost_writes == 0
