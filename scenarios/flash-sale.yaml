name: {en: A flash sale, zh: 秒杀}
description:
  en: Keys start with a hash of the user, and the load is even, until a sale puts a flood of events under one seller's account. One user has one hash, and so one region.
  zh: 行键以用户的哈希值开头，负载原本很均匀；秒杀一开始，海量事件都记在同一个商家账号下。同一个用户只有一个哈希值，也就只对应一个 Region。
topic: keys
view: keys
duration: 30s
cluster: {servers: 4, profile: classroom}
config: {regionlab.cost.cores: 1, regionlab.cost.rpc: 2ms}   # small servers, which a small sale can fill
setup: |
  create 'events', 'cf', {NUMREGIONS => 16, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: shoppers
    rate: 120/s
    value_size: 30
    fields: {user: "uniform(10000, 99999)"}
    key: "{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}"
  - name: sale
    during: 10s..22s
    clients: 40
    rate: 520/s
    mix: {put: 99, recent: 1}
    value_size: 30
    fields: {user: 88888}
    key: "{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}"
    queries: {recent: {given: [user], newest: 20}}
timeline:
  - {at: 10s, mark: sale-opens}
  - {at: 22s, mark: sold-out}
expect:
  - hottest_region_share(..10s) < 12%
  - hottest_region_share(10s..22s) > 75%
  - p99(shoppers, 10s..22s) > 5 * p99(shoppers, ..10s)   # those who share its server suffer too
  - ranges_per_read(recent) == 1 and wrong_answers == 0
variants:
  buckets:
    description:
      en: The seller's events go to one of sixteen buckets at random. No region is hot, but each read must now ask all sixteen and merge what they say.
      zh: 商家的事件随机写入 16 个桶之一。热点消失了，但每次读取都要查遍 16 个桶再合并结果。
    workloads.sale.key: "{hex(random(16), 1)}_{user}_{invert(now)}_{seq}"
    expect:
      - hottest_region_share(10s..22s) < 10%
      - p99(put) < base.p99(put) / 5
      - ranges_per_read(recent) == 16 and rows_read_per_result(recent) > 14
      - wrong_answers == 0
