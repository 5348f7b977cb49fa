name: {en: A compaction storm, zh: 合并风暴}
description:
  en: All regions were made together, so their periodic major compactions fall due together, in the busy hours. They take the disks, and gets queue up behind them.
  zh: 所有 Region 是同时建的，定期的 Major Compaction 也就同时到期，正好赶上业务高峰。磁盘被合并占住，get 只能排在后面。
topic: compactions
view: timeline
duration: 35s
cluster: {servers: 3, profile: classroom}
config:
  hbase.hregion.majorcompaction: 10s
  hbase.hregion.majorcompaction.jitter: 0    # HBase's default of 0.5 exists to prevent this
  hfile.block.cache.size: 0.02               # most gets go to the disk
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'items', {NAME => 'f', BLOCKSIZE => 16384}, {NUMREGIONS => 12, SPLITALGO => 'HexStringSplit'}
workloads:
  # Two loads leave each region two files: too few for a minor compaction.
  - {name: spring, preload: 2400, count: 0, value_size: 4000, key: "{hex(crc32(seq), 8)}_a"}
  - {name: autumn, preload: 2400, count: 0, value_size: 4000, key: "{hex(crc32(seq), 8)}_b"}
  - {name: shoppers, clients: 50, rate: 700/s, mix: {get: 100}}
timeline:
  - {when: compaction_started, mark: storm}
  - {when: compaction_finished, nth: 12, mark: calm}
expect:
  - count(compaction_finished, kind == major) == 12
  - last(compaction_started.time) - first(compaction_started.time) < 5s
  - peak(p99(get, 10s..), 5s) > 10 * p99(get, ..10s)
variants:
  staggered:
    description:
      en: Periodic majors are off, and a script compacts one region at a time. The same bytes are rewritten, and gets suffer far less.
      zh: 关闭自动 Major Compaction，改用脚本逐个 Region 执行。重写的字节数一样多，对 get 的影响却小得多。
    config: {hbase.hregion.majorcompaction: 0}
    timeline:
      - at: 10s
        mark: one-at-a-time
        do: |
          12.times do |n|
            major_compact locate_region('items', format('%02x', n * 256 / 12 + 1)).getRegion.getEncodedName
            sleep 2
          end
    expect:
      - compacted_bytes == base.compacted_bytes
      - peak(p99(get, 10s..), 5s) < base.peak(p99(get, 10s..), 5s) / 2
