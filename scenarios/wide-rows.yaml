name: {en: Wide rows, zh: 宽行}
description:
  en: Each of a user's events is a new column of one row. Every get returns more than the last, and the region cannot split, since a row is never divided.
  zh: 用户的每个事件都是同一行里的一个新列。每次 get 都比上一次返回得更多，Region 也无法分裂，因为一行永远不会被拆开。
topic: splits
view: store
duration: 40s
cluster: {servers: 3, profile: classroom}
config:
  hbase.hregion.max.filesize: 2MB
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'history', 'f'
  create 'candidates', 'f'
workloads:
  - {name: events, table: history, rate: 100/s, key: user7, columns: {"f:click_{now}_{seq}": 1200}}
  - {name: recent, table: history, rate: 1/s, during: 1s.., mix: {get: 100}}
timeline:
  # A list kept as columns has a second trap: loading it again adds to the row, and replaces nothing.
  - {at: 5s, mark: monday, do: "bulk_load 'candidates', [['user7', 'f:kettle', '0.9'], ['user7', 'f:teapot', '0.8']]"}
  - {at: 10s, mark: tuesday, do: "bulk_load 'candidates', [['user7', 'f:mug', '0.7'], ['user7', 'f:teapot', '0.6']]"}
  - at: 15s
    mark: old-column-stays
    do: get 'candidates', 'user7'
    shows: 'f:kettle .*0\.9\n f:mug .*0\.7\n f:teapot .*0\.6'
expect:
  - disk_bytes(history) > 2 * 2MB and splits == 0
  - bytes_returned(recent, 30s..) / operations(recent, 30s..) > 3 * bytes_returned(recent, ..10s) / operations(recent, ..10s)
variants:
  tall:
    description:
      en: With a row for each event, a read takes just the ten that it wants, and the region splits as it grows.
      zh: 改成每个事件一行：读取时只拿需要的十条，Region 变大之后也能正常分裂。
    workloads.events.key: "user7_{invert(now)}_{seq}"
    workloads.events.columns: {"f:click": 1200}
    workloads.recent: {mix: {scan: 100}, key: user7_}
    expect:
      - splits > 0
      - bytes_returned(recent, 30s..) / operations(recent, 30s..) < 15KB
      - bytes_returned(recent) < base.bytes_returned(recent) / 100
