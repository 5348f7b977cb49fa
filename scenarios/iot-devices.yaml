name: {en: Reports from devices, zh: 设备状态上报}
description:
  en: Two hundred devices report once a second under a hash, their id and the time. The hash scatters devices, not one device's rows, so its last ten seconds are one range.
  zh: 200 台设备每秒上报一次，行键是“哈希 + 设备 ID + 时间”。哈希打散的是设备，同一台设备的行仍然相邻，所以查它最近十秒的记录只需一个范围。
topic: keys
view: keys
duration: 30s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'reports', 'r', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: devices
    table: reports
    preload: 2000
    rate: 200/s
    fields: {device: "dev{pad(seq % 200, 3)}"}
    key: "{hex(crc32(device), 4)}_{device}_{now}"
    value_size: 40
  - name: dashboard
    table: reports
    rate: 40/s
    mix: {history: 25, state: 75}
    queries:
      history: {given: [device], last: 10s}
      state: {given: [device], newest: 1}
expect:
  - ranges_per_read(history) == 1 and rows_read_per_result(history) < 1.01
  - operations(state, scan) == operations(state)   # its time is unknown, so the newest row takes a reversed scan
  - hottest_server_share(put) < 35% and wrong_answers == 0
variants:
  device-first:
    description:
      en: Without the hash, a history is the same one range. The writes are even too, provided that the split points follow the ids.
      zh: 去掉哈希前缀，查历史同样只需一个范围。只要按设备 ID 预分区，写入也一样均匀。
    setup: |
      create 'reports', 'r', {SPLITS => (1..7).map { |n| 'dev%03d' % (25 * n) }}
    workloads.devices.key: "{device}_{now}"
  latest-table:
    description:
      en: Each report also replaces the device's row in a second table. Its state is now one get, for twice the puts.
      zh: 每次上报同时覆盖另一张表中该设备的那一行。查最新状态只需一次 Get，代价是写入量翻倍。
    setup: |
      create 'reports', 'r', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
      create 'latest', 'r', {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}
    workloads.devices.also: [{table: latest, key: "{hex(crc32(device), 4)}_{device}", updates: [device]}]
    workloads.dashboard.queries.state.table: latest
    expect:
      - operations(state, get) == operations(state) and ranges_per_read(state) == 1
      - operations(put) > 1.99 * base.operations(put)
      - wrong_answers == 0 and overwritten_rows == 0
