name: {en: A connection for each request, zh: 每次请求都新建连接}
description:
  en: The application makes a new Connection for every call, so each opens a ZooKeeper session and looks up its region. When traffic grows, sessions pile up until ZooKeeper refuses more.
  zh: 应用每次调用都新建一个 Connection，于是每次都要建立 ZooKeeper 会话、重新查找 Region。流量一涨，会话越积越多，直到 ZooKeeper 拒绝连接。
topic: clients
view: metrics
duration: 24s
cluster: {servers: 3, profile: classroom}
config:
  hbase.zookeeper.property.maxClientCnxns: 60   # ZooKeeper's own default
setup: |
  create 'profiles', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: app, connection: per_request, clients: 200, preload: 1000, rate: 100/s, mix: {get: 100}}
timeline:
  - {at: 10s, mark: rush, do: "set 'workloads.app.rate', '650/s'"}
  - {when: connection_refused, mark: refused}
  - {at: 18s, mark: calm, do: "set 'workloads.app.rate', '100/s'"}
expect:
  - client_sessions(..10s) >= operations(..10s)
  - rpcs(lookup, ..10s) > 95% * operations(..10s)
  - failed_operations(..10s) == 0
  - count(connection_refused) > 0 and failed_operations(10s..18s) > 10% * operations(10s..18s)
variants:
  shared:
    description:
      en: All threads share one Connection. It has one session, and looks up each region once.
      zh: 所有线程共用一个 Connection：只有一个会话，每个 Region 也只查找一次。
    workloads.app.connection: shared
    timeline.1: null
    expect:
      - client_sessions == 1 and rpcs(lookup) == regions
      - failed_operations == 0
      - p50 < base.p50(..10s) / 3
