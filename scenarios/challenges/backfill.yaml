name: {en: "Challenge: backfill", zh: 挑战：历史数据导入}
description:
  en: |
    Choose the row key and the split points of the table `shops`, with the family `cf`, before 1,600 shops are bulk loaded into it. It may have at most eight regions, and a region splits at 2 MB. A few cities have most of the shops.
    Fields, from backfill/shops.csv: `city`, its name in pinyin; and `shop`, a number of five digits that no other shop has.
    Query: `by_city`, all the shops of a city, which must stay one range.
  zh: |
    1,600 家店铺即将批量导入表 `shops`（列族 `cf`），请先定好行键和分区点。这张表最多只能有八个 Region，Region 达到 2 MB 就会分裂。大部分店铺集中在少数几个城市。
    字段来自 backfill/shops.csv：`city` 是城市名的拼音；`shop` 是互不重复的五位店铺号。
    查询：`by_city`，某个城市的全部店铺，必须只扫描一个范围。
topic: keys
view: keys
duration: 20s
cluster: {servers: 4, profile: classroom}
config: {hbase.hregion.max.filesize: 2MB, hbase.hregion.max.filesize.jitter: 0}
editable: [setup, workloads.load.key]
setup: |
  create 'shops', 'cf', {SPLITS => %w[d g k n q t w]}
workloads:
  - name: load
    table: shops
    during: 1s..
    data: {file: backfill/shops.csv}
    write_mode: bulk_load
    key: "{city}_{shop}"
    columns: {"cf:photo": 6000}
  - name: map
    table: shops
    during: 12s..
    rate: 1/s
    mix: {by_city: 100}
    queries: {by_city: {given: [city]}}
timeline:
  - {at: 0s, do: "splitormerge_switch 'SPLIT', false"}   # until the load has been measured
  - {at: 1s, mark: bulk-load}
  - {at: 4s, mark: splits-allowed, do: "splitormerge_switch 'SPLIT', true; major_compact 'shops'"}
expect:
  - that: largest_region_share(..4s) < 16%
    points: 50
    title: {en: The regions are even in size, zh: 各 Region 大小均衡}
  - that: empty_regions(..4s) == 0 and regions(..4s) > 1
    points: 25
    title: {en: "The table is split, and no region is empty", zh: 表已预分区，且没有空的 Region}
  - that: splits == 0 and largest_region_share * disk_bytes < 2MB
    points: 25
    title: {en: No region grows large enough to split, zh: 没有 Region 大到需要分裂}
  - that: regions(..1s) <= 8
    title: {en: The table starts with at most eight regions, zh: 建表时最多八个 Region}
  - that: overwritten_rows == 0 and operations(put) == 1600
    title: {en: Every shop is stored, zh: 每家店铺都存了下来}
  - that: rows_read_per_result(by_city) < 1.2 and ranges_per_read(by_city) == 1
    title: {en: A city's shops are one range, zh: 一个城市的店铺只需扫描一个范围}
  - that: wrong_answers == 0 and expired_answers == 0 and failed_operations == 0
    title: {en: Every query gets the right answer, zh: 每次查询的结果都正确}
