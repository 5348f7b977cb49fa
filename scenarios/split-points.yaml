name: {en: Split points must fit the keys, zh: 分区点要和行键对得上}
description:
  en: The keys are evenly hashed, but the three split points were picked by eye. All that sorts before a3f2, 64% of the rows, falls in one region.
  zh: 行键哈希得很均匀，三个分区点却是随手写的。排在 a3f2 之前的行占 64%，全部落进同一个 Region。
topic: splits
view: keys
duration: 20s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'events', 'cf', {SPLITS => ['a3f2', 'b7d9', 'c9e1']}
workloads:
  - name: clicks
    rate: 500/s
    fields: {user: "random(1000000)"}
    key: "{hex(crc32(user), 4)}_{user}_{seq}"
expect:
  - regions == 4
  - largest_region_share > 62% and largest_region_share < 66%
  - hottest_server_share(clicks) > 62%
variants:
  sixteen-keys:
    description:
      en: Sixteen split points make seventeen regions. No key sorts before 0000, so the first stays empty.
      zh: 十六个分区点切出的是十七个 Region。没有行键排在 0000 之前，所以第一个永远是空的。
    setup: create 'events', 'cf', {SPLITS => (0...16).map { |n| format('%04x', n * 4096) }}
    timeline:
      - {at: 19s, mark: first-region, do: "count 'events', {STOPROW => '0000'}", shows: '^0 row'}
    expect:
      - regions == 17 and empty_regions == 1
  hex-20:
    description:
      en: HexStringSplit expects hex digits, but these salts run from 00 to 99. Of twenty regions, the seven from 99999999 up get nothing.
      zh: HexStringSplit 假定行键是十六进制，而这里的盐值是 00 到 99。二十个 Region 里，排在最后的七个一行也分不到。
    setup: create 'events', 'cf', {NUMREGIONS => 20, SPLITALGO => 'HexStringSplit'}
    workloads.clicks.key: "{pad(crc32(user) % 100, 2)}_{user}_{seq}"
    expect:
      - regions == 20 and empty_regions == 7
  matched:
    description:
      en: The same salts, with split points taken from them. All twenty regions get an even share.
      zh: 还是这些盐值，分区点改为按盐值来切。二十个 Region 分得一样多。
    setup: create 'events', 'cf', {SPLITS => (1..19).map { |n| format('%02d', n * 5) }}
    workloads.clicks.key: "{pad(crc32(user) % 100, 2)}_{user}_{seq}"
    expect:
      - regions == 20 and empty_regions == 0
      - largest_region_share < 6.5% and hottest_server_share(clicks) < 28%
