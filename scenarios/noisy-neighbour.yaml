name: {en: A noisy neighbour, zh: 吵闹的邻居}
description:
  en: A batch job takes the processor of one server's host for twenty seconds. Only that server's requests turn slow, and HBase does nothing about it, for the server is alive.
  zh: 一个批处理作业占住了某台服务器的 CPU，持续二十秒。只有这台服务器上的请求变慢；它还活着，所以 HBase 不会做任何处理。
topic: faults
view: metrics
duration: 40s
cluster: {servers: 3, profile: classroom}
config:
  regionlab.cost.cores: 1
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'features', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
workloads:
  - {name: model, clients: 50, preload: 2000, rate: 600/s, mix: {put: 20, get: 80}}
timeline:
  - {at: 10s, mark: job-starts, do: "slow_cpu 'rs2', 50"}
  - {at: 30s, mark: job-ends, do: heal}
expect:
  - p99(rs2, 12s..30s) > 10 * p99(rs2, ..10s)
  - p99(rs3, 12s..30s) < 2 * p99(rs3, ..10s)
  - p99(rs2, 32s..) < 2 * p99(rs2, ..10s)
  - count(region_moved) == 0
variants:
  drained:
    description:
      en: An operator adds a server and moves the slow one's regions to it. Each move costs clients a few retries, and latency is back to normal while the job still runs.
      zh: 运维加了一台服务器，把慢节点上的 Region 迁过去。每次迁移都让客户端重试几次，但作业还没结束，延迟就已恢复正常。
    timeline:
      - {at: 10s, mark: job-starts, do: "slow_cpu 'rs2', 50"}
      - {at: 14s, do: add_server}
      - at: 17s
        mark: drain
        do: |
          %w[0 3 6 9 c f].select { |row| server_of('features', row) == 'rs2' }.each do |row|
            move locate_region('features', row).getRegion.getEncodedName, 'rs4'
          end
      - {at: 30s, mark: job-ends, do: heal}
    expect:
      - count(region_moved, features) == 2 and regions(rs2) == 0
      - errors(NotServingRegionException, 17s..24s) + errors(RegionMovedException, 17s..24s) > 0
      - p99(25s..30s) < base.p99(25s..30s) / 5
      - failed_operations == 0 and lost_writes == 0
