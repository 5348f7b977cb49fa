name: {en: A log of what users do, zh: 用户行为日志}
description:
  en: Clicks are stored under the user's phone number and the time, and the app asks for a user's newest twenty. The numbers all start alike, so one region holds them all.
  zh: 点击记录以“手机号 + 时间”为行键，应用要查询某个用户最近的 20 条。手机号的开头都一样，所以全部挤在一个 Region 里。
topic: keys
view: keys
duration: 30s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'behaviour', {NAME => 'cf', VERSIONS => 1, TTL => 10368000}, {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: clicks
    preload: 2000
    rate: 250/s
    mix: {put: 85, get: 10, recent: 5}
    fields:
      user: 13800000000 + zipf(500, 0.5)
      event: choice('view', 'view', 'view', 'cart', 'order')
    key: "{user}_{now}_{seq}"
    columns: {"cf:event": "{event}", "cf:item": "{uniform(1000, 9999)}"}
    queries: {recent: {given: [user], newest: 20}}
expect:
  - hottest_region_share > 90% and empty_regions == 7
  - ranges_per_read(recent) == 1 and wrong_answers == 0
variants:
  hashed:
    description:
      en: Four digits of the user's hash come first. Users scatter, and each one's rows stay together, oldest first, so the newest twenty take a reversed scan.
      zh: 行键前面加上用户哈希值的前四位。用户被打散，而同一用户的行仍然相邻、从旧到新排列，所以取最近 20 条要反向扫描。
    workloads.clicks.key: "{hex(crc32(user), 4)}_{user}_{now}_{seq}"
    expect:
      - hottest_server_share < 35% and empty_regions == 0
      - count(query_planned, plan == reversed_range) == 1
      - ranges_per_read(recent) == 1 and wrong_answers == 0
  inverted:
    description:
      en: The time is subtracted from the largest long, so a user's newest rows come first. The query is one forward range that reads only what it returns.
      zh: 用 Long 的最大值减去时间戳，用户最新的行就排在最前。查询只需一次正向扫描，读多少行就返回多少行。
    workloads.clicks.key: "{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}"
    expect:
      - hottest_server_share < 35%
      - count(query_planned, plan == range) == 1
      - ranges_per_read(recent) == 1 and rows_read_per_result(recent) < 1.01
      - blocks_per_read(recent) < base.blocks_per_read(recent)
      - wrong_answers == 0
