name: {en: A runaway scan, zh: 失控的扫描}
description:
  en: The rows that a website reads just fit in the block cache. Then an export scans a large table with no bounds, and its blocks push theirs out.
  zh: 网站要读的数据刚好装满 BlockCache。这时一个导出任务不设范围地扫描一张大表，它读入的数据块把网站的挤了出去。
topic: clients
view: metrics
duration: 36s
cluster: {servers: 1, profile: classroom}
config: {regionlab.server.heap.size: 8MB}   # so the block cache has 3.2 MB
setup: |
  create 'users', {NAME => 'cf', BLOCKSIZE => 8192}, {SPLIT_ENABLED => false}
  create 'logs', 'cf', {SPLIT_ENABLED => false}
workloads:
  - {name: website, table: users, preload: 2850, value_size: 1000, rate: 200/s, mix: {get: 100}}
  - name: exporter
    table: logs
    preload: 4000   # a row for each of the last 4,000 seconds
    rate: 1/s
    value_size: 3000
    key: "{now}"
    during: 14s..
    count: 1
    mix: {export: 100}
    queries: {export: {pause: 250ms}}   # it takes this long to write out each page
timeline:
  - {at: 14s, mark: export-starts}
expect:
  - cache_hit_ratio(website, 10s..14s) > 98%
  - cache_hit_ratio(website, 18s..26s) < 92%
  - max_latency(export) > 10s and count(scanner_expired) == 0   # longer than the lease, which each call renews
  - wrong_answers == 0
variants:
  no-cache:
    description:
      en: The export asks that its blocks not be cached. It reads as much as before, and the website keeps its hits.
      zh: 导出任务声明不缓存自己的数据块。它读的数据一样多，网站的命中率却不受影响。
    workloads.exporter.queries.export.options: {cache_blocks: false}
    expect:
      - cache_hit_ratio(website, 18s..26s) > 98%
      - bytes_returned(export) == base.bytes_returned(export)
  bounded:
    description:
      en: The export wants only the last two minutes, and the key starts with the time, so a start row spares it the rest.
      zh: 导出任务其实只要最近两分钟的数据。行键以时间开头，设一个起始行就不必读其余部分。
    workloads.exporter.queries.export.last: 2m
    expect:
      - bytes_returned(export) < base.bytes_returned(export) / 20
      - cache_hit_ratio(website, 18s..26s) > 98%
      - wrong_answers == 0
  stalled:
    description:
      en: The exporter takes twelve seconds over each page, and the lease lasts ten. The server forgets the scanner, and the client has to open another where it left off.
      zh: 导出任务处理一页要 12 秒，而 Scanner 的租约只有 10 秒。服务端丢弃了这个 Scanner，客户端只好从中断处重新打开一个。
    workloads.exporter.queries.export.pause: 12s
    timeline:
      - {at: 14s, mark: export-starts}
      - {when: scanner_expired, mark: lease-expired}
    expect:
      - count(scanner_expired) > 0 and errors(UnknownScannerException) > 0
      - failed_operations == 0
