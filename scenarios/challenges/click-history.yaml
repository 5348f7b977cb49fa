name: {en: "Challenge: click history", zh: 挑战：点击历史}
description:
  en: |
    Design the row key and the table `history`, with the family `cf`, for an app's clicks, on four servers.
    Fields: `user`, a phone number of 11 digits that starts with 138; `time`, in milliseconds; and `click`, a number of six digits that grows with each click. A user may click twice in one millisecond.
    Query: `recent`, a user's newest 20 clicks.
  zh: |
    为一个应用的点击记录设计行键，并在四台服务器上建表 `history`（列族 `cf`）。
    字段：`user` 是以 138 开头的 11 位手机号；`time` 是毫秒时间戳；`click` 是随每次点击递增的六位编号。同一用户在同一毫秒内可能点击两次。
    查询：`recent`，某个用户最近的 20 次点击。
topic: keys
view: keys
duration: 20s
cluster: {servers: 4, profile: classroom}
editable: [setup, workloads.clicks.key]
setup: |
  create 'history', 'cf', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: clicks
    table: history
    preload: 5000
    rate: 250/s
    batch: 5
    value_size: 30
    fields: {user: "uniform(13800000000, 13800000199)", time: now, click: 100000 + seq}
    key: "user_{user}_{time}_{click}"
  - name: app
    table: history
    rate: 4/s
    mix: {recent: 100}
    queries: {recent: {given: [user], newest: 20, by: time}}
expect:
  - that: peak(hottest_server_share(put), 5s) < 48%
    points: 40
    title: {en: Writes are spread over the servers, zh: 写入分散到各台服务器}
  - that: ranges_per_read(recent) == 1 and count(query_planned, plan == full_scan) == 0
    points: 30
    title: {en: A user's clicks are one range, zh: 一个用户的点击只需扫描一个范围}
  - that: rows_read_per_result(recent) < 1.2
    points: 20
    title: {en: The query reads little more than it returns, zh: 查询读取的行数与返回的相当}
  - that: key_bytes(put) <= 32
    points: 10
    title: {en: A key has at most 32 bytes, zh: 行键不超过 32 字节}
  - that: overwritten_rows == 0
    title: {en: No click is written over another, zh: 点击记录之间互不覆盖}
  - that: wrong_answers == 0 and expired_answers == 0 and failed_operations == 0
    title: {en: Every query gets the right answer, zh: 每次查询的结果都正确}
