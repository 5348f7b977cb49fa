name: {en: "Challenge: orders", zh: 挑战：订单表}
description:
  en: |
    Design the table `orders`, with the family `o`, and its index `order_index`, with the family `i`, on four servers. Choose both row keys, the split points and what the index holds.
    Fields: `order`, a number of 11 digits that grows with each order; `user`, a phone number of 11 digits that starts with 138; and `created`, in milliseconds.
    Queries: `by_user`, a user's newest five orders; and `by_number`, which has only the order's number, and goes through the index.
  zh: |
    在四台服务器上设计订单表 `orders`（列族 `o`）及其索引表 `order_index`（列族 `i`）：两张表的行键、预分区，以及索引表里存什么，都由你决定。
    字段：`order` 是随每笔订单递增的 11 位订单号；`user` 是以 138 开头的 11 位手机号；`created` 是毫秒时间戳。
    查询：`by_user`，某个用户最近的五笔订单；`by_number`，只知道订单号，经索引表查出订单。
topic: keys
view: keys
duration: 20s
cluster: {servers: 4, profile: classroom}
editable: [setup, workloads.orders.key, workloads.orders.also.0.key, workloads.orders.also.0.columns]
setup: |
  create 'orders', 'o', {NUMREGIONS => 8, SPLITALGO => 'DecimalStringSplit'}
  create 'order_index', 'i', {NUMREGIONS => 8, SPLITALGO => 'DecimalStringSplit'}
workloads:
  - name: orders
    table: orders
    preload: 3000
    rate: 100/s
    mix: {put: 94, by_user: 3, by_number: 3}
    value_size: 60
    fields: {order: 20270000000 + seq, user: "uniform(13800000000, 13800000399)", created: now}
    key: "{order}"
    also:
      - {table: order_index, key: "{reverse(order)}", columns: {"i:user": "{user}", "i:created": "{created}"}}
    queries:
      by_user: {given: [user], newest: 5, by: created}
      by_number: {given: [order], via: order_index}
expect:
  - that: peak(hottest_server_share(put), 5s) < 45% and peak(hottest_region_share(put), 5s) < 24%
    points: 40
    title: {en: Writes are spread in both tables, zh: 两张表的写入都是分散的}
  - that: rows_read_per_result(by_number) < 2.2 and ranges_per_read(by_number) <= 2
    points: 30
    title: {en: An order is found in two reads of one row, zh: 按订单号查询只需两次单行读取}
  - that: rows_read_per_result(by_user) < 1.2 and ranges_per_read(by_user) == 1
    points: 30
    title: {en: A user's newest orders are one range, zh: 一个用户最近的订单只需扫描一个范围}
  - that: overwritten_rows == 0
    title: {en: No order is written over another, zh: 订单之间互不覆盖}
  - that: wrong_answers == 0 and expired_answers == 0 and failed_operations == 0
    title: {en: Every query gets the right answer, zh: 每次查询的结果都正确}
