name: {en: Heavy users, zh: 头部用户与数据倾斜}
description:
  en: One user in a hundred has 30% of the rows. A salt spreads users, not rows, so after the bulk load some regions are far larger than others, and they get the long scans.
  zh: 1% 的用户产生了 30% 的数据。加盐打散的是用户而不是行，所以批量导入之后有的 Region 大得多，耗时的扫描也都落在它们上面。
topic: keys
view: keys
duration: 25s
cluster: {servers: 5, profile: classroom}
setup: |
  create 'actions', 'f', {SPLITS => (1..9).map { |tens| "#{tens}0" }}
workloads:
  - name: backfill
    during: 1s..
    count: 9000
    batch: 3000
    write_mode: bulk_load
    fields: {user: "hotset(300, 3, 0.3)"}   # users 1 to 3 are the heavy ones
    key: "{pad(crc32(user) % 100, 2)}_{user}_{pad(seq, 6)}"
  - name: analysts
    during: 5s..
    rate: 15/s
    mix: {history: 100}
    queries: {history: {given: [user], options: {caching: 50}}}
timeline:
  - {at: 1s, mark: bulk-load}
  - {at: 5s, mark: scans-start}
expect:
  - largest_region_share > 16%   # an even share would be 10%
  - hottest_region_share(history) > 25%
  - max_latency(history) > 10 * p50(history)
  - ranges_per_read(history) == 1 and wrong_answers == 0
variants:
  own-range:
    description:
      en: Each heavy user gets a prefix and a region of their own, and the rest share the other seven. The sizes are even, and a history is still one range.
      zh: 每个头部用户单独使用一个前缀和一个 Region，其余用户分摊另外七个。各 Region 大小均衡，查一个用户的历史仍然只需一个范围。
    setup: |
      create 'actions', 'f', {SPLITS => %w[10 20 30 40 50 60 h1 h2 h3]}
    workloads.backfill.key: "{if(user <= 3, 'h' + user, pad(crc32(user) % 70, 2))}_{user}_{pad(seq, 6)}"
    expect:
      - largest_region_share < 14% and empty_regions == 0
      - ranges_per_read(history) == 1 and wrong_answers == 0
