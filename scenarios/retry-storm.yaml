name: {en: A retry storm, zh: 重试风暴}
description:
  en: One server of four goes down. Each thread that needs it retries patiently, until all twenty are waiting, and the three healthy servers get nothing to do.
  zh: 四台服务器中的一台宕机。用到它的线程都在耐心重试，很快 20 个线程全被占住，三台健康的服务器反而无事可做。
topic: clients
view: metrics
duration: 35s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'accounts', 'cf', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: app, clients: 20, preload: 1000, rate: 300/s, mix: {get: 70, put: 30}}
timeline:
  - {at: 10s, mark: crash, do: "crash 'rs2'"}
  - {when: recovery_finished, mark: recovered}
  - {at: 22s, do: "restart 'rs2'"}
expect:
  - busy_clients(..10s) < 1 and busy_clients(12s..16s) == 20
  - throughput(12s..16s) == 0
  - failed_operations == 0 and max_latency > 6s
variants:
  fail-fast:
    description:
      en: The client retries once and gives up. A quarter of the requests fail for as long as the outage lasts, and the others never notice it.
      zh: 客户端只重试一次就放弃。故障期间有四分之一的请求失败，其余请求则完全不受影响。
    workloads.app.config: {hbase.client.retries.number: 1, hbase.client.operation.timeout: 1s}
    expect:
      - failed_operations(12s..16s) > 15% * operations(12s..16s)
      - throughput(12s..16s) > 65% * throughput(..10s)
      - busy_clients(12s..16s) < 5 and p99 < base.p99 / 10
