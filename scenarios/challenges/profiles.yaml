name: {en: "Challenge: profiles", zh: 挑战：用户画像}
description:
  en: |
    Design the row key and the table `profiles` on four servers. Each user has a small profile in the family `base`, which must be kept, and a large session in the family `live`, which is wanted for only ten seconds. The table is flushed every two seconds, and is not compacted until the end.
    Fields: `user`, a number of six digits, each of which is written once; and `time`, in milliseconds.
    Queries: `profile`, a user's `base`; and `session`, all of a user's row, if it was written in the last ten seconds.
  zh: |
    请设计行键，并在四台服务器上建表 `profiles`。每个用户有一份要长期保留的小画像（列族 `base`），和一份只在十秒内有用的大会话（列族 `live`）。这张表每两秒刷写一次，直到最后才合并。
    字段：`user` 是六位的用户号，每个用户只写一次；`time` 是毫秒时间戳。
    查询：`profile`，某个用户的 `base`；`session`，某个用户的整行（如果它是最近十秒内写入的）。
topic: keys
view: store
duration: 45s
cluster: {servers: 4, profile: classroom}
config: {hbase.hstore.compaction.min: 20, hbase.hstore.compaction.max: 20, hbase.hstore.blockingStoreFiles: 100}
editable: [setup, workloads.signups.key]
setup: |
  create 'profiles', 'base', 'live', {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: signups
    table: profiles
    during: ..16s
    rate: 125/s
    fields: {user: 100000 + seq, time: now}
    key: "{hex(crc32(user), 4)}_{user}_{time}"
    columns: {"base:profile": 60, "live:session": 600}
  - name: app
    table: profiles
    during: 1s..
    rate: 8/s
    mix: {profile: 50, session: 50}
    queries:
      profile: {given: [user], options: {columns: [base]}}
      session: {given: [user], last: 10s, by: time}
timeline:
  - {every: 2s, do: "flush 'profiles'"}
  - {at: 38s, mark: major-compaction, do: "major_compact 'profiles'"}
expect:
  - that: operations(profile, get) == operations(profile) and ranges_per_read(profile) == 1
    points: 30
    title: {en: A profile is one get, zh: 查画像只需一次 Get}
  - that: disk_bytes < 400KB
    points: 40
    title: {en: Old sessions leave the disk, zh: 过期的会话不再占用磁盘}
  - that: blocks_per_read(profile, 17s..38s) < 1.5
    points: 30
    title: {en: A profile is read from one block, zh: 查画像只读一个数据块}
  - that: overwritten_rows == 0
    title: {en: No user is written over another, zh: 用户之间互不覆盖}
  - that: wrong_answers == 0 and expired_answers == 0 and failed_operations == 0
    title: {en: "Every query gets the right answer, with nothing expired too soon", zh: 每次查询的结果都正确，没有数据过早过期}
