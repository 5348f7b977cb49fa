name: {en: "Challenge: sale day", zh: 挑战：大促秒杀}
description:
  en: |
    Design the row key and the table `bids`, with the family `cf`, for a sale in which nine bids in ten are for one item. They come faster than any one of the four servers can take, and the client gives up after 50 ms.
    Fields: `item`, a number of four digits; `time`, in milliseconds; and `bid`, a number of six digits that grows with each bid.
    Query: `latest`, an item's newest ten bids.
  zh: |
    一场秒杀中，九成的出价都冲着同一件商品，速度超过了四台服务器中任何一台的处理能力，而客户端等 50 ms 就会放弃。请设计行键并建表 `bids`（列族 `cf`）。
    字段：`item` 是四位的商品号；`time` 是毫秒时间戳；`bid` 是随每次出价递增的六位编号。
    查询：`latest`，某件商品最新的十次出价。
topic: keys
view: keys
duration: 14s
cluster: {servers: 4, profile: classroom}
config: {regionlab.cost.cores: 1, regionlab.cost.rpc: 2ms}
editable: [setup, workloads.sale.key]
setup: |
  create 'bids', 'cf', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: sale
    table: bids
    during: 2s..12s
    clients: 40
    rate: 640/s
    mix: {put: 99, latest: 1}
    value_size: 30
    config: {hbase.rpc.timeout: 50, hbase.client.retries.number: 0}
    fields: {item: "1000 + hotset(50, 1, 0.9)", time: now, bid: 100000 + seq}
    key: "{hex(crc32(item), 4)}_{item}_{invert(bid)}"
    queries: {latest: {given: [item], newest: 10, by: time}}
timeline:
  - {at: 2s, mark: sale-opens}
expect:
  - that: peak(hottest_server_share(put), 5s) < 48%
    points: 50
    title: {en: The burst is spread over the servers, zh: 突发的写入分散到各台服务器}
  - that: ranges_per_read(latest) <= 8 and rows_read_per_result(latest) <= 8.5
    points: 30
    title: {en: Reading it back takes at most eight short ranges, zh: 读回时最多扫描八个很短的范围}
  - that: failed_operations == 0
    points: 20
    title: {en: No request fails, zh: 没有请求失败}
  - that: overwritten_rows == 0
    title: {en: No bid is written over another, zh: 出价之间互不覆盖}
  - that: wrong_answers == 0 and expired_answers == 0 and throughput(put) > 0
    title: {en: Every query that is answered is answered rightly, zh: 得到应答的查询，结果都正确}
