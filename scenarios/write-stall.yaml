name: {en: Writes outrun flushes, zh: 写入快过刷写}
description:
  en: Every write goes to one region, and its server's disk turns slow. Flushes fall behind until the memstore holds four flush sizes, and the region refuses writes.
  zh: 所有写入都落在一个 Region 上，而它所在服务器的磁盘变慢了。刷写越来越跟不上，MemStore 涨到刷写阈值的四倍，Region 开始拒绝写入。
topic: compactions
view: store
duration: 45s
cluster: {servers: 6, profile: classroom}
setup: |
  create 'logs', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit', SPLIT_ENABLED => false}
workloads:
  - name: ingest
    clients: 20
    rate: 400/s
    value_size: 2000
    key: "{now}_{seq}"
timeline:
  - {at: 5s, mark: slow-disk, do: "slow_disk server_of('logs', '1'), 30"}
  - {when: region_too_busy, mark: too-busy}
  - {at: 30s, mark: disk-replaced, do: heal}
expect:
  - errors(RegionTooBusyException, 5s..35s) > 0
  - min(region_too_busy.size) > 4MB
  # The client retries, so its caller sees no error, only slow puts.
  - failed_operations == 0 and peak(p99(put), 5s) > 100 * p99(put, ..5s)
  - errors(RegionTooBusyException, 40s..) == 0
variants:
  spread:
    description:
      en: With hashed keys, six regions share the writes. The disk is as slow as before, but no memstore reaches its limit.
      zh: 行键加上哈希前缀，六个 Region 分担写入。磁盘还是那么慢，但没有哪个 MemStore 会涨到上限。
    workloads.ingest.key: "{hex(crc32(seq), 4)}_{now}_{seq}"
    timeline.1: null
    expect:
      - errors(RegionTooBusyException) == 0
      - p99(put) < base.p99(put) / 10
