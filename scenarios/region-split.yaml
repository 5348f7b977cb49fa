name: {en: A region grows and splits, zh: Region 的增长与分裂}
description:
  en: A new table is one region. It first splits at twice the flush size, long before the maximum file size, and is offline for a moment each time.
  zh: 新表只有一个 Region。它在达到刷写阈值的两倍时就第一次分裂，远早于最大文件大小；每次分裂都会短暂下线。
topic: splits
view: keys
duration: 45s
cluster: {servers: 3, profile: classroom}
config:
  hbase.hregion.max.filesize: 5MB    # the flush size is 1 MB
  hbase.balancer.period: 40s
setup: |
  create 'events', 'cf'
workloads:
  - name: clicks
    rate: 400/s
    mix: {put: 90, get: 10}
    value_size: 1000
    fields: {user: "random(40)"}
    key: "{hex(crc32(user), 4)}_{user}_{seq}"
timeline:
  - {when: split_started, mark: first-split}
  - {when: split_started, nth: 2, mark: second-split}
  - {when: region_moved, mark: balanced}
  # A split point is the middle of a file, wherever that is: here, among the rows of one user.
  - {at: 44s, do: "get_splits 'events'", shows: '^\w{4}_\d'}
expect:
  - first(split_requested.size) > 2MB and first(split_requested.size) < 4MB
  - max(split_requested.size) > 4MB
  - splits >= 3 and regions == splits + 1
  - unavailable_seconds(..40s) > 0 and max(split_finished.took) < 2s
  - errors(NotServingRegionException) > 0 and failed_operations == 0
  # Daughters open where their parent was. Until the balancer runs, one server still does all the work.
  - hottest_server_share(clicks, ..35s) == 100%
variants:
  presplit:
    description:
      en: Created with six regions, the table uses every server from the first write, and never goes offline to split.
      zh: 建表时预分区成六个 Region：从第一次写入起就用上所有服务器，也不必为分裂而下线。
    setup: create 'events', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
    config: {hbase.balancer.period: 5min}
    timeline: []
    expect:
      - splits == 0 and unavailable_seconds == 0
      - hottest_server_share(clicks) < 50%
  prefix-restricted:
    description:
      en: Split points are cut down to the four-character hash, so each user's rows stay in one region.
      zh: 分裂点被截短为四个字符的哈希前缀，同一用户的行因此始终留在同一个 Region 里。
    config:
      hbase.regionserver.region.split_restriction.type: KeyPrefix
      hbase.regionserver.region.split_restriction.prefix_length: 4
    timeline.3.shows: 'splits = \d+\n(\w{1,4}\n)+(Took|\z)'
    expect:
      - splits >= 3
