name: {en: Time travel, zh: 时光倒流}
description:
  en: A parcel's status sometimes goes back to an earlier one. No request fails.
  zh: 包裹的状态有时会退回到更早的一条，可没有任何请求失败。
view: metrics
duration: 30s
cluster: {servers: 3, profile: classroom}
start_time: 2027-01-01T09:00:00Z
setup: |
  create 'parcels', {NAME => 's', VERSIONS => 5}, {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  # The seed picks the events that come late, and by how much.
  - name: tracking
    rate: 100/s
    mix: {put: 70, status: 30}
    fields:
      parcel: uniform(1000, 1199)
      scanned: now - if(random(4) == 0, uniform(5s, 20s), 0)
    key: "{hex(crc32(parcel), 4)}_{parcel}"
    columns: {"s:status": "scanned at {date(scanned, 'HH:mm:ss')}"}
    timestamp: now
    queries: {status: {given: [parcel], newest: 1, by: scanned}}
expect:
  - wrong_answers > 10% * operations(status)
  - failed_operations == 0 and lost_writes == 0
