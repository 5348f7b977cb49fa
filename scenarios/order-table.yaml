name: {en: An order table and its index, zh: 订单表与索引表}
description:
  en: Orders are keyed by their number, which only grows, so the last region takes every write. Finding an order is one get, but finding a user's orders means going through everyone's.
  zh: 订单以不断递增的订单号为行键，写入全部落在最后一个 Region。按订单号查只要一次 Get，按用户查却得翻遍所有人的订单。
topic: keys
view: keys
duration: 30s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'orders', 'o', {SPLITS => (1..7).map { |n| "#{20270000000 + 250 * n}" }}
workloads:
  - name: checkout
    table: orders
    clients: 30
    preload: 2000
    rate: 150/s
    mix: {put: 90, by_number: 8, by_user: 2}
    value_size: 60
    fields: {order: 20270000000 + seq, user: "uniform(13800000000, 13800000399)", created: now}
    key: "{order}"
    queries:
      by_number: {given: [order]}
      by_user: {given: [user], newest: 5, by: created}
expect:
  - hottest_region_share(put) > 90%
  - ranges_per_read(by_number) == 1 and rows_read_per_result(by_number) == 1
  - rows_read_per_result(by_user) > 100
  - wrong_answers == 0
variants:
  reversed-user:
    description:
      en: The key is the reversed user id and the time, and an index maps each order number to its user. Writes spread, but the user is only half of the key, so a lookup scans all that user's orders.
      zh: 行键改为“反转的用户 ID + 时间”，另用索引表记录订单号对应的用户。写入分散了，但用户只是行键的一半，按订单号查询还得扫描该用户的全部订单。
    setup: &spread |
      create 'orders', 'o', {NUMREGIONS => 8, SPLITALGO => 'DecimalStringSplit'}
      create 'order_index', 'i', {NUMREGIONS => 4, SPLITALGO => 'DecimalStringSplit'}
    workloads.checkout:
      key: &by-user "{reverse(user)}_{invert(created)}_{order}"
      also: [{table: order_index, key: "{reverse(order)}", columns: {"i:user": "{user}"}}]
      queries.by_number.via: order_index
    expect:
      - hottest_server_share(put) < 30%
      - rows_read_per_result(by_user) < 1.01
      - operations(by_number, scan) > 0 and rows_read_per_result(by_number) > 5
      - wrong_answers == 0
  full-index:
    description:
      en: The index holds the time as well as the user, which is enough to spell out the key. A lookup is two gets.
      zh: 索引表同时记下用户和下单时间，足以拼出完整的行键。按订单号查询只需两次 Get。
    setup: *spread
    workloads.checkout: &full-index
      key: *by-user
      also: [{table: order_index, key: "{reverse(order)}", columns: {"i:user": "{user}", "i:created": "{created}"}}]
      queries.by_number.via: order_index
    expect:
      - operations(by_number, get) == operations(by_number)
      - ranges_per_read(by_number) == 2 and rows_read_per_result(by_number) == 2
      - wrong_answers == 0 and unindexed_rows == 0
  client-crash:
    description:
      en: The application crashes between an order's put and that of its index. Only one row changes atomically, so some orders exist that no lookup can find.
      zh: 应用在写完订单、还没写索引时崩溃。HBase 只保证单行的原子性，于是有些订单虽然存在，按订单号却查不到。
    setup: *spread
    workloads.checkout: *full-index
    timeline:
      - {at: 14s, do: "delay 'checkout', '30ms'"}   # so that several orders are always half written
      - {at: 15s, mark: client-crash, do: "crash 'checkout'"}
      - {at: 17s, do: "heal; restart 'checkout'"}
    expect:
      - unindexed_rows > 0
      - lost_writes == 0
