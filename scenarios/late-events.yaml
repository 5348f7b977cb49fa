name: {en: Events that come late, zh: 迟到的事件}
description:
  en: Each event replaces a parcel's status, and one in five arrives seconds late. The server stamps each as it arrives, so an old status wins over a newer one, and no error says so.
  zh: 每个事件都会更新包裹的状态，其中五分之一会迟到几秒。服务端按到达时间打时间戳，于是旧状态覆盖了新状态，而且不会有任何报错。
topic: keys
view: data
duration: 30s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'parcels', 's', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: tracking
    rate: 300/s
    mix: {put: 70, status: 30}
    fields:
      parcel: uniform(1000, 1499)
      happened: now - if(random(5) == 0, uniform(2s, 20s), 0)
    key: "{hex(crc32(parcel), 4)}_{parcel}"
    columns: {"s:status": "scanned at {date(happened, 'HH:mm:ss.SSS')}"}
    queries: {status: {given: [parcel], newest: 1, by: happened}}
expect:
  - wrong_answers > 10% * operations(status)
  - failed_operations == 0 and lost_writes == 0
variants:
  event-time:
    description:
      en: Each put carries the time of its event as its timestamp. A late event is still written, but it can no longer hide a newer one.
      zh: 每次 put 都以事件时间作为时间戳。迟到的事件照样写入，却再也盖不住更新的状态。
    workloads.tracking.timestamp: happened
    expect:
      - wrong_answers == 0 and expired_answers == 0
  ttl:
    description:
      en: The family keeps cells for ten seconds, counted from their timestamps. With event time, an event that is later than that is acknowledged, and has already expired.
      zh: 列族的 TTL 是十秒，从时间戳算起。使用事件时间后，迟到超过十秒的事件虽然写入成功，却一到就已过期。
    setup: |
      create 'parcels', {NAME => 's', TTL => 10}, {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
    workloads.tracking.timestamp: happened
    timeline:
      - at: 15s
        mark: expired-on-arrival
        do: |
          put 'parcels', 'late', 's:status', 'scanned 12 s ago', Time.now.to_i * 1000 - 12000
          get 'parcels', 'late'
        shows: '^0 row'
    expect:
      - expired_answers(..8s) > 0   # before anything that came on time could have expired
      - wrong_answers == 0 and failed_operations == 0
